import pytest

from bioglean.corpora.prepare import prepare_corpus
from bioglean.document import Document, Entity, Relation
from bioglean.embeddings.cache import read_sentences
from bioglean.files import read_json
from bioglean.models.relations.candidates import Schema
from bioglean.models.relations.inventory import coverage, write_coverage, write_sentences


def test_coverage_counts_other_sentences_and_unknown_labels_as_lost():
    entities = (
        Entity("T1", "CHEMICAL", 0, 4, "Zinc"),
        Entity("T2", "GENE", 11, 14, "Abl"),
        Entity("T3", "GENE", 16, 19, "Src"),
    )
    rows = [("up", "T1", "T2"), ("up", "T1", "T2"), ("new", "T1", "T2"), ("up", "T1", "T3")]
    document = Document("1", "Zinc lifts Abl. Src too.", entities, tuple(Relation(*row) for row in rows))
    schema = Schema(("up",), (("CHEMICAL", "GENE"),))
    assert coverage([document], schema) == {"candidates": 1, "gold": 3, "reachable": 1}


@pytest.mark.parametrize(("tags", "each"), [("learned", 1), ("embedded", 2)])
def test_each_sequence_with_a_candidate_is_listed_once(corpus, splits, tmp_path, tags, each):
    write_sentences(corpus, ["all"], tags, tmp_path / "sentences.jsonl")
    listed = [" ".join(w for w in words if w[0] != "<") for words in read_sentences(tmp_path / "sentences.jsonl")]
    texts = {document.text for split in splits.values() for document in split if document.entities}
    assert sorted(listed) == sorted([*texts] * each)


def test_nearly_all_of_chemprots_relations_are_candidates(mirror, tmp_path):
    prepare_corpus("chemprot", mirror / "chemprot", tmp_path / "corpus")
    write_coverage(tmp_path / "corpus", ["train", "dev"], tmp_path / "coverage.json")
    counts = read_json(tmp_path / "coverage.json")
    assert [count["gold"] for count in counts.values()] == [4157, 2416]
    assert all(count["reachable"] >= 0.995 * count["gold"] for count in counts.values())
