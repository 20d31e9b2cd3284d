from pathlib import Path

import pytest

import bioglean
from bioglean.document import Document, Entity, Relation, Section

FIRST, SECOND = '"NO" blocks AKT, in part; mostly.', "Two\nlines."
QUOTED = '"""NO"" blocks AKT, in part; mostly."'
LABELLED = (
    "ASSOCIATION_TYPE\tPMID\tENTITY1_TEXT\tENTITY1_INI\tENTITY1_END\tENTITY1_TYPE\tENTITY2_TEXT\tSENTENCE\n"
    "NA\t9\tAKT\t3\t6\tGenes & Molecular Sequences\tgout\t µ AKT is not seen in gout.\n"
    "FA\t9\tAKT\t0\t3\tGene\tgout\tAKT and gout.\n"
    "PA\t9\tAKT\t1\t4\tGene\tgout\tAKT and gout.\n"
    "PA\t9\tAKT\t0\t3\tGene\tgout\tAKT, gout and gout.\n"
)


@pytest.mark.parametrize(
    "table",
    [
        f'id,text\n007,{QUOTED}\nNA,"{SECOND}"\n',
        f'\ufeffAbstract;\r\n;\r\n Text ;ID;\r\n{QUOTED};007;\r\n;;\r\n"{SECOND}";NA;',
        f'id, text\n007, {QUOTED}\nNA, "{SECOND}"\n',
        f'doc_id\tsentence\n007\t{FIRST}\nNA\t"{SECOND}"\n',
    ],
    ids=range(4),
)
def test_a_table_is_read_however_it_was_saved(read, table):
    assert (read("t.csv", table), read.faults) == ([Document("007", FIRST), Document("NA", SECOND)], [])


def test_a_stray_quotation_mark_swallows_no_row(read):
    found = read("t.tsv", 'id\ttext\n1\t"Open, and never closed.\n2\tA 5" disk.\n3\tLast.\n')
    assert [document.text for document in found] == ['"Open, and never closed.', 'A 5" disk.', "Last."]


def test_title_and_abstract_are_joined_and_other_columns_kept(read):
    sections = (Section("title", 0, 3, "title"), Section("abstract", 4, 9, "abstract"))
    assert read("my.t.csv", "Title,Abstract,Year\nOne,Body.,2020\nOnly a title,,\n,,1999\nToo,many,1,2\n") == [
        Document("my.t-1", "One Body.", sections=sections, metadata={"Year": "2020", "year": 2020}),
        Document("my.t-2", "Only a title", sections=(Section("title", 0, 12, "title"),)),
    ]
    assert read.faults == [
        "my.t.csv:4: the Abstract column is empty",
        "my.t.csv:5: expected 3 fields separated by ',', but found 4",
    ]


def test_rows_of_an_id_and_a_text_need_no_header(read):
    assert read("t.tsv", "1\tOne text.\n2\tAnother.\n") == [Document("1", "One text."), Document("2", "Another.")]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("key,part,body\n1,abstract,Some words.\n2,title,More.\n", "no column is named text, sentence or abstract"),
        ("key,body,text,abstract\n1,Some words.,a,b\n", "the columns text and abstract could each be the text"),
    ],
)
def test_an_unclear_text_column_has_to_be_named(read, table, cause):
    assert read("t.csv", table) == []
    assert cause in read.faults[0]
    first = read("t.csv", table, text_column="Body", id_column="key")[0]
    assert (first.id, first.text) == ("1", "Some words.")


def test_a_labelled_row_is_a_sentence_with_one_pair(read):
    first, second = read("t.csv", LABELLED)
    assert (first.id, first.metadata) == ("9-1", {"ASSOCIATION_TYPE": "NA", "document": "9"})
    assert first.entities == (
        Entity("T1", "Genes & Molecular Sequences", 3, 6, "AKT"),
        Entity("T2", "ENTITY2", 22, 26, "gout"),
    )
    assert (first.relations, second.relations) == ((Relation("NA", "T1", "T2"),), ())
    assert read.faults == [
        "t.csv:4: entity 1: offsets 1-4 give 'KT ', not 'AKT'",
        "t.csv:5: 'gout' is in the text 2 times: add the columns of its offsets",
    ]


def test_a_row_in_another_encoding_names_the_option(read):
    assert [document.id for document in read("t.csv", LABELLED.encode("latin-1"))] == ["9-2"]
    assert read.faults[0].startswith("t.csv:2: not UTF-8 text")
    assert read.faults[0].endswith("--encoding latin-1")


@pytest.mark.parametrize(
    ("table", "texts"),
    [
        ('id,text\nd1,"Open.\nd2,Between.\nd3,A well of 5"\n', ['"Open.', "Between.", 'A well of 5"']),
        ('text\tid\n"Open.\t1\n\nShut"\t2\n', ['"Open.', 'Shut"']),
        ('id\ttitle\ttext\n1\t"Open\tof 5"\n', ['"Open of 5"']),
        ('id,text\n1,"We enrolled\n2,000 men, or\nmore, in all."\n', ["We enrolled\n2,000 men, or\nmore, in all."]),
    ],
)
def test_two_stray_quotation_marks_join_no_rows_or_cells(read, table, texts):
    assert ([document.text for document in read("t.csv", table)], read.faults) == (texts, [])


@pytest.mark.parametrize(
    "table",
    [
        (Path(__file__).parents[1] / "faults/unknown-text-column.csv").read_text(),
        "Body;Title;Authors\nAspirin inhibits COX-1 in platelets.;One;van der Berg A, de la Cruz B.\n",
    ],
)
def test_prose_beside_a_title_is_not_passed_over(read, table):
    assert read("t.csv", table) == []
    assert "ody holds prose: name it with --text-column" in read.faults[0]
    assert [d.text for d in read("t.csv", table, text_column="body")] == ["Aspirin inhibits COX-1 in platelets."]


def test_a_table_of_titles_says_so(read, caplog):
    table = "PMID,Title,Authors,Citation,DOI\nNA,One.,de la Cruz B.,J of x. 2020. doi: 10.5555/a.,10.5555/a\n"
    assert [(d.id, d.text) for d in read("t.txt", table)] == [("10.5555/a", "One.")]
    assert [(d.id, d.text) for d in read("s.csv", "EID,Title,Abstract\n2-s2,One.,[No abstract available]")] == [
        ("2-s2", "One.")
    ]
    assert [message.endswith("there are only titles here, and no abstracts") for message in caplog.messages] == [
        True
    ] * 2


def test_prose_beside_the_text_is_named(read, caplog):
    assert [d.text for d in read("t.csv", "abstract,full_text\nShort.," + "it binds and acts " * 10)] == ["Short."]
    assert "the prose in full_text is not mined" in caplog.text


def test_ids_and_texts_need_no_header_or_suffix(read):
    found = read("t.txt", "My notes\nPMC5\tA title\tThe text.\n10.5555/a\t\tNo title.\n")
    assert [(d.id, d.text) for d in found] == [("PMC5", "A title The text."), ("10.5555/a", "No title.")]


@pytest.mark.parametrize("table", ['11,"One, or two."\n12,The last.\n', "11;One, or two.;\n12;The last.;\n"])
def test_a_spreadsheet_may_save_them_with_another_separator(read, table):
    assert read("t.txt", table) == [Document("11", "One, or two."), Document("12", "The last.")]


def test_a_pmid_that_was_taken_for_a_quantity_is_restored_or_refused(read):
    spellings = [
        "90,000,101",
        "90.000.101,00",
        "90 000 101",
        "90000101,0",
        "9.0000101E+07",
        "９００００１０１",
        "9.00001E+07",
    ]
    found = read("t.csv", "pmid;text\n" + "".join(f"{each};Some words.\n" for each in spellings))
    assert [document.id for document in found] == ["90000101"] * 6
    assert read.faults == ["t.csv:8: a spreadsheet has rounded the PMID to 9.00001E+07: save the column as text"]


@pytest.mark.parametrize("cell", ["Aspirin inhibits COX-1.\n\tSo does ibuprofen.", "Drug\ttarget\naspirin\tCOX-1"])
def test_a_quoted_cell_keeps_its_own_tabs_and_lines(tmp_path, cell):
    (tmp_path / "a.tsv").write_text(f'id\ttext\nd1\t"{cell}"\nd2\tMore.\n')
    assert [(each.id, each.text) for each in bioglean.read(tmp_path / "a.tsv")] == [("d1", cell), ("d2", "More.")]


@pytest.mark.parametrize(
    ("title", "retracted"),
    [
        *(
            (title, True)
            for title in ("Retraction. Aspirin", "Retraction for Li et al. Aspirin", "Aspirin (Retracted)")
        ),
        *((title, False) for title in ("Retraction for access to the liver", "Clot (retraction) and aspirin")),
    ],
)
def test_a_title_may_show_a_retraction(tmp_path, title, retracted):
    (tmp_path / "a.csv").write_text(f"title,abstract\n{title},It works.\n")
    assert [each.retracted for each in bioglean.read(tmp_path / "a.csv")] == [retracted]
