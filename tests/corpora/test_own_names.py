import pytest
from openpyxl import Workbook

from bioglean.corpora.vocabularies.own import OwnNames
from bioglean.errors import InputError


def table(tmp_path, content):
    (tmp_path / "names.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return OwnNames([tmp_path / "names.csv"])


@pytest.mark.parametrize(
    "content",
    [
        'name,id\n"1,2-zorbuline",17\nZRB-α,LAB:2\n',
        "\ufeffID;Name;Notes\r\n17.0;1,2-zorbuline;new\r\n;;\r\nLAB:2; ZRB-α \r\n",
        "Our compounds\n\nTerm\tIdentifier\tType\n1,2-zorbuline\t17\tChemical\nZRB-α\tLAB:2\t\n",
        'name, id, synonyms\n"1,2-zorbuline", 17\nother, LAB:2, ZRB-α|more\n',
        "name\tid\n1,2-zorbuline\t17\nZRB-α\tLAB:2\n".encode("utf-16"),
    ],
)
def test_a_table_is_read_however_it_was_saved(tmp_path, content):
    names = table(tmp_path, content)
    found = [names.ids("CHEMICAL", name) for name in ("1,2-Zorbuline", "zrb alpha", "12-zorbuline")]
    assert found == [("17",), ("LAB:2",), ()]


def test_a_workbook_is_read(tmp_path):
    book = Workbook()
    for row in (["Genes"], [], ["Symbol", "ID", "Preferred name"], ["Zrb1", 17, "zorbulin 1"]):
        book.active.append(row)
    book.save(tmp_path / "names.xlsx")
    names = OwnNames([tmp_path / "names.xlsx"])
    assert (names.ids("GENE", "ZRB-1"), names.preferred) == (("17",), {"17": "zorbulin 1"})


def test_a_type_limits_a_name_and_case_parts_two(tmp_path):
    names = table(tmp_path, "name,id,type\nZRB,A:1,gene\nZrb,A:2,gene\n")
    asked = [("GENE", "ZRB"), ("GENE", "Zrb"), ("GENE", "zrb"), ("DISEASE", "ZRB")]
    assert [names.ids(*each) for each in asked] == [("A:1",), ("A:2",), (), ()]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("zorbulin,LAB:1\n", "needs a header"),
        ("name,id\n", "has no names"),
        ("name,id\nzorbulin,\n", ":2: this row has no id"),
        ("name,id\n1,2-zorbuline,LAB:1\n", ":2: expected 2 fields"),
        ("name,id,type\nzorbulin,LAB:1,food\n", ":2: the type 'food' is not one of"),
        ("name,id\nzorbulin,LAB:1\nzorbulin,LAB:2\n", r":3: 'zorbulin' has the id LAB:2 here, but LAB:1 at .*:2"),
        ("name,id\nzörbulin,LAB:1\n".encode("latin-1"), ":2: not UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        table(tmp_path, content)
