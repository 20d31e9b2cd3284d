from dataclasses import replace

import pytest

from bioglean.document import Document, Entity
from bioglean.errors import InputError
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.formats.inputs import read
from bioglean.scoring.counts import Counts
from bioglean.scoring.entities import score_document_ids, score_entities, score_ids
from bioglean.scoring.evaluation import as_json, as_table, evaluate

TEXT = "abcdefghij"


def documents(*mentions):
    """Each mention is its type, its start, and its ids. It is one letter long."""
    entities = (
        Entity(f"T{n}", kind, at, at + 1, TEXT[at], tuple(refs)) for n, (kind, at, *refs) in enumerate(mentions)
    )
    return [Document("1", TEXT, tuple(entities))]


GOLD = documents(
    ("CHEMICAL", 0, "C105934"),
    ("CHEMICAL", 1, "D001241"),
    ("CHEMICAL", 2, "D001241"),
    ("CHEMICAL", 3),
    ("DISEASE", 4, "D001943", "D010051"),
    ("DISEASE", 5, "D001943+D010051"),
    ("VARIANT", 6, "c|SUB|G|1+2|C"),
)
FOUND = documents(
    ("CHEMICAL", 0, "MESH:D000068579"),
    ("CHEMICAL", 1),
    ("CHEMICAL", 3, "MESH:D007052"),
    ("CHEMICAL", 9, "MESH:D001241"),
    ("DISEASE", 4, "MESH:D001943"),
    ("DISEASE", 5, "MESH:D010051", "MESH:D001943"),
    ("GENE", 2, "NCBIGene:1"),
)
TYPES = ("CHEMICAL", "DISEASE", "VARIANT")


def test_mentions_of_a_type_that_the_corpus_does_not_mark_are_not_wrong():
    expected = {"CHEMICAL": Counts(4, 3, 4, 3), "DISEASE": Counts(2, 2, 2, 2), "VARIANT": Counts(1, 0, 0, 0)}
    assert score_entities(GOLD, FOUND, TYPES).by_type == expected
    assert score_entities(GOLD, FOUND).by_type == expected | {"GENE": Counts(0, 0, 1, 0)}


def test_a_mention_needs_its_whole_set_of_ids_and_one_with_none_in_the_gold_is_not_scored():
    assert score_ids(GOLD, FOUND, TYPES).by_type == {"CHEMICAL": Counts(3, 1, 1, 1), "DISEASE": Counts(2, 1, 2, 1)}


def test_a_documents_ids_count_once_wherever_they_stand():
    by_type = score_document_ids(GOLD, FOUND, TYPES).by_type
    assert by_type == {"CHEMICAL": Counts(2, 2, 3, 2), "DISEASE": Counts(2, 2, 2, 2)}


@pytest.fixture
def files(tmp_path):
    """The gold has PubTator's names of types."""
    named = [replace(d, entities=tuple(replace(e, type=e.type.title()) for e in d.entities)) for d in GOLD]
    write_jsonl(named, tmp_path / "gold.jsonl")
    write_jsonl(FOUND, tmp_path / "found.jsonl")
    return tmp_path / "gold.jsonl", tmp_path / "found.jsonl"


def test_evaluate_scores_mentions_if_the_gold_has_nothing_more(files, caplog):
    assert evaluate(*files).total == Counts(7, 5, 6, 5)
    assert "the gold marks no such types: GENE" in caplog.text


def test_evaluate_shows_the_accuracy_precision_and_coverage_of_ids(files):
    score = evaluate(*files, what="ids")
    assert [as_json(score, "ids")[key] for key in ("accuracy", "coverage")] == [40, 60]
    assert as_table(score, "ids").splitlines()[::3] == [
        "type         gold  predicted  precision  accuracy  coverage",
        "total           5          3      66.67     40.00     60.00",
    ]


def test_evaluate_refuses_to_score_what_the_gold_lacks(files):
    with pytest.raises(InputError, match="there are no relations here"):
        evaluate(*files, what="relations")


@pytest.mark.parametrize(
    ("what", "chemicals", "diseases"), [("entities", 5385, 4424), ("ids", 5355, 4363), ("document-ids", 1433, 1988)]
)
def test_the_gold_of_bc5cdr_is_counted_whole(mirror, what, chemicals, diseases):
    """The file has 1,434 chemical ids of documents, but two retired ones in one abstract are now tenofovir's."""
    gold = list(read(mirror / "bc5cdr/CDR_TestSet.PubTator.txt"))
    score = {"entities": score_entities, "ids": score_ids, "document-ids": score_document_ids}[what](gold, gold)
    assert score.by_type == {"Chemical": Counts(*[chemicals] * 4), "Disease": Counts(*[diseases] * 4)}
