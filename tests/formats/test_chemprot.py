import csv
import io
import re

import pytest

from bioglean.document import Document, Entity, Relation, Section
from bioglean.errors import InputError
from bioglean.formats.chemprot import read_chemprot, read_predictions, write_predictions

TABLES = {
    "abstracts": '7\t"α" channels.\tNA blocks TRPV1.\n8\tNothing.\tAt all.\n',
    "entities_gs": "7\tT1\tCHEMICAL\t14\t16\tNA\n7\tT2\tGENE-Y\t24\t29\tTRPV1\n",
    "relations": "7\tCPR:2\tN \tREGULATOR\tArg1:T1\tArg2:T2\n" + "7\tCPR:4\tY \tINHIBITOR\tArg1:T1\tArg2:T2\n" * 2,
}
EXPECTED = Document(
    "7",
    '"α" channels. NA blocks TRPV1.',
    (Entity("T1", "CHEMICAL", 14, 16, "NA"), Entity("T2", "GENE", 24, 29, "TRPV1")),
    (Relation("CPR:4", "T1", "T2"),),
    sections=(Section("title", 0, 13, "title"), Section("abstract", 14, 30, "abstract")),
)


def read(folder, change=str):
    for name, content in TABLES.items():
        (folder / f"x_{name}.tsv").write_bytes(change(content).encode())
    return list(read_chemprot(folder))


def quoted(table):
    return "".join('"' + line.replace('"', '""').replace("\t", '"\t"') + '"\n' for line in table.splitlines())


def saved(separator):
    def change(table):
        stream = io.StringIO()
        csv.writer(stream, delimiter=separator).writerows(line.split("\t") for line in table.splitlines())
        return stream.getvalue()

    return change


@pytest.mark.parametrize(
    "change",
    [
        *(str, quoted, *map(saved, "\t;,")),
        lambda t: "\ufeff" + t.replace("\n", "\t\r\n\t\t\r\n"),
        lambda t: "My table\t\t\n# Exported today\nPMID\tand so on\n" + t,
        lambda t: re.sub(r"(?m)(?:^|(?<=\t))(\d+)\t", r"\1.0\t", t).replace("24.0", "2.4E+01"),
    ],
)
def test_a_split_is_read(tmp_path, change):
    first, second = read(tmp_path, change)
    assert first == EXPECTED
    assert (second.text, second.entities) == ("Nothing. At all.", ())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("24\t29", "23\t28", "entities_gs.tsv:2: T2 of 7: offsets 23-28 give ' TRPV', not 'TRPV1'"),
        ("24\t29", "24\tx", "entities_gs.tsv:2: the offsets '24' and 'x'"),
        ("7\tT2", "9\tT2", "entities_gs.tsv:2: there is no abstract with the PMID 9"),
        ("8\tNothing.\t", "8\t", "abstracts.tsv:2: expected 3 tab-separated fields"),
        ("8\tNothing.\tAt all.", "Notes\t\t", "abstracts.tsv:2: the row has nothing but 'Notes'"),
        ("\t", " ", "abstracts.tsv:1: expected tab-separated fields"),
        ("8\t", "7\t", "abstracts.tsv:2: the PMID 7 is listed twice"),
        ("Arg2:T2", "Arg2:T3", "relations.tsv:1: the relation in 7 refers to T3"),
        ("Arg2:T2", "T2", "relations.tsv:1: expected a PMID, a type, Arg1"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, lambda table: table.replace(old, new))


def test_predictions_are_written_as_the_shared_task_takes_them(tmp_path):
    write_predictions([EXPECTED, Document("8", "")], tmp_path / "p.tsv")
    assert (tmp_path / "p.tsv").read_text() == "7\tCPR:4\tArg1:T1\tArg2:T2\n"


@pytest.mark.parametrize(
    "table",
    [
        "7\tCPR:4\tArg1:T1\tArg2:T2",
        '"7";"cpr:4";"arg2:t2";"arg1:t1"\r\n;;;\r\n',
        "My best run\nid,type,chemical,gene\n7,CPR:4,Arg1:T1,Arg2:T2,0.93\n",
    ],
)
def test_predictions_are_read_however_they_were_saved(tmp_path, table):
    (tmp_path / "p.tsv").write_bytes(table.encode())
    assert list(read_predictions(tmp_path / "p.tsv")) == [Document("7", "", relations=EXPECTED.relations)]


@pytest.mark.parametrize("table", ["7\tArg1:T1\tArg2:T2", "CPR:4\t7\tArg1:T1\tArg2:T2", "7\tCPR:4\tT1\tT2", "hello"])
def test_predictions_with_other_columns_are_refused(tmp_path, table):
    (tmp_path / "p.tsv").write_text(table)
    with pytest.raises(InputError, match=r"p\.tsv:1: expected a PMID"):
        list(read_predictions(tmp_path / "p.tsv"))


@pytest.mark.parametrize(("start", "title"), [(7, "NA, K."), (9, '"NA, K."')])
def test_the_offsets_show_whether_a_title_is_in_quotation_marks(tmp_path, start, title):
    (tmp_path / "x_abstracts.tsv").write_text('7\t"NA, K."\t1,2-diol acts.\n')
    (tmp_path / "x_entities.tsv").write_text(f'7\tT1\tCHEMICAL\t{start}\t{start + 8}\t"1,2-diol"\n')
    (document,) = read_chemprot(tmp_path)
    assert (document.text, document.entities[0].text) == (f"{title} 1,2-diol acts.", "1,2-diol")
