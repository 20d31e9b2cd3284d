from dataclasses import replace

import pytest

from bioglean.document import Relation
from bioglean.models.baselines.always_positive import train_always_positive
from bioglean.models.baselines.settings import Svm
from bioglean.models.baselines.svm import train_svm
from bioglean.models.registry import load
from bioglean.neural.manifest import read_manifest
from bioglean.neural.training.run import Run
from bioglean.scoring.relations import score_relations


def only(documents, label):
    return [replace(d, relations=tuple(r for r in d.relations if r.type == label)) for d in documents]


def test_always_positive_gives_every_candidate_the_most_frequent_relation(corpus, splits, tmp_path):
    train_always_positive(corpus, "dev", Run(), tmp_path / "model")
    [found] = load(tmp_path / "model").extract(splits["test"][:1])
    assert found.relations == (Relation("down", "T1", "T2", 1.0), Relation("down", "T1", "T3", 1.0))


@pytest.mark.parametrize("binary", [False, True])
def test_the_svm_keeps_the_best_cost_and_solves_the_toy_corpus(splits, prepared, tmp_path, binary):
    train, dev, test = (only(split, "up") if binary else split for split in splits.values())
    train_svm(prepared(train=train, dev=dev), "dev", Svm(costs=[1e-4, 10]), Run(), tmp_path / "model")
    assert read_manifest(tmp_path / "model")["cost"] == 10
    assert {path.suffix for path in (tmp_path / "model").iterdir()} == {".json", ".safetensors"}
    assert score_relations(test, load(tmp_path / "model").extract(test)).total.f1 == 100
