import pytest

from bioglean.document import SENTENCE, Document, Entity, Relation, Section
from bioglean.errors import InputError
from bioglean.formats.annotations.gad import read_gad

FIRST, SECOND = "In @DISEASE$, @GENE$ varies.", '"Risk" @GENE$ is not seen in @DISEASE$.'
QUOTED = '"""Risk"" @GENE$ is not seen in @DISEASE$."'


@pytest.mark.parametrize(
    "table",
    [
        f"index\tsentence\tlabel\n0\t{FIRST}\t1\n1\t{SECOND}\t0\n",
        f"{FIRST}\t1\n{SECOND}\t0",
        f"{FIRST};1\n{SECOND};0",
        f"0\t{FIRST}\t1\n1\t{SECOND}\t0",
        f'\ufeffMy fold\r\n\r\nLabel,Sentence\r\n1,"{FIRST}"\r\n,\r\n0,{QUOTED}\r\n',
    ],
)
def test_rows_become_documents(tmp_path, table):
    path = tmp_path / "3/test.tsv"
    path.parent.mkdir()
    path.write_bytes(table.encode())
    first, second = read_gad(path)
    entities = (Entity("T1", "GENE", 14, 20, "@GENE$"), Entity("T2", "DISEASE", 3, 12, "@DISEASE$"))
    relations = (Relation("recorded", "T1", "T2"),)
    assert first == Document("3-test-0", FIRST, entities, relations, sections=(Section(SENTENCE, 0, 28),))
    assert (second.id, second.text, second.relations) == ("3-test-1", SECOND, ())


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"{FIRST}\tyes", "the label is 'yes'"),
        (f"{FIRST} @GENE$\t1", r"the sentence has @GENE\$ 2 times"),
        ("Only @GENE$.\t1", r"the sentence has @DISEASE\$ 0 times"),
        (FIRST, "expected 2 fields"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, row, cause):
    (tmp_path / "train.tsv").write_text(f"{FIRST}\t1\n{row}\n")
    with pytest.raises(InputError, match=f"train.tsv:2: {cause}"):
        list(read_gad(tmp_path / "train.tsv"))


def test_numbers_that_a_spreadsheet_made_floats_are_read(read):
    (document,) = read("test.tsv", "index\tsentence\tlabel\n3.0\t@GENE$ in @DISEASE$.\t1E+00\n")
    assert (document.id, len(document.relations)) == ("test-3", 1)
