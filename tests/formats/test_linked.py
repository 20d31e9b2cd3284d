"""Database ids and preferred names in the tables of findings."""

import csv
from dataclasses import replace

import pytest

from bioglean.document import Document, Entity, Relation
from bioglean.errors import BiogleanError
from bioglean.formats.writing import Writer

OLAPARIB = Entity("T1", "CHEMICAL", 0, 7, "AZD2281", ("MESH:C531550",), score=0.9, model="m", name="olaparib")
BRCA = Entity("T2", "GENE", 15, 22, "BRCA1/2", ("NCBIGene:672", "NCBIGene:675"), name="BRCA1 | BRCA2")
LINKED = Document(
    "a",
    "AZD2281 blocks BRCA1/2. So.",
    (BRCA, OLAPARIB),
    (Relation("CPR:4", "T1", "T2", 0.8),),
    metadata={"vocabularies": "MeSH 2024"},
)


def table(tmp_path, documents, columns, format="tsv", **options):
    Writer(tmp_path / "out", format, **options).write(documents)
    rows = csv.DictReader((tmp_path / "out").read_text("utf-8").splitlines(), delimiter="\t")
    return [[row[column] for column in columns.split()] for row in rows]


def test_evidence_has_ids_names_and_versions(tmp_path):
    assert table(tmp_path, [LINKED], "head head_name tail_ids tail_name vocabularies") == [
        ["AZD2281", "olaparib", "NCBIGene:672,NCBIGene:675", "BRCA1 | BRCA2", "MeSH 2024"]
    ]


def test_where_only_entities_are_asked_for_each_mention_is_a_row(tmp_path):
    assert table(tmp_path, [LINKED], "head label tail type score head_name sentence", mentions=True) == [
        ["AZD2281", "is mentioned", "", "CHEMICAL", "0.9", "olaparib", "AZD2281 blocks BRCA1/2."],
        ["BRCA1/2", "is mentioned", "", "GENE", "", "BRCA1 | BRCA2", "AZD2281 blocks BRCA1/2."],
    ]
    with pytest.raises(BiogleanError, match="pairs holds relations or events"):
        Writer(None, "pairs", mentions=True)


def test_pairs_are_of_single_ids_however_spelt_and_show_their_preferred_names(tmp_path):
    theirs = (Entity("T1", "Chemical", 0, 8, "Lynparza", ("C531550",)), Entity("T2", "Gene", 9, 14, "FANCS", ("672",)))
    other = Document("b", "Lynparza FANCS", theirs, (replace(LINKED.relations[0], score=0.5),))
    assert table(tmp_path, [other, LINKED], "head tail tail_ids documents", "pairs") == [
        ["olaparib", "BRCA1", "NCBIGene:672", "2"],
        ["olaparib", "BRCA2", "NCBIGene:675", "1"],
    ]
