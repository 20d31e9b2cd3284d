import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bioglean.document import Relation
from bioglean.errors import InputError
from bioglean.models.relations.data import TrainingData


@pytest.fixture
def sparse(splits):
    """Ten documents, with twenty pairs, of which only the first is related: in two ways."""
    documents = [replace(document, relations=()) for document in splits["dev"][:10]]
    documents[0] = replace(documents[0], relations=(Relation("up", "T1", "T2"), Relation("down", "T1", "T2")))
    return TrainingData.of(documents, documents, Path("toy"))


def test_a_pair_with_two_relations_is_two_examples(sparse):
    assert [example.target for example in sparse.examples] == [1, 2] + [0] * 19


@pytest.mark.parametrize(("negatives", "expected"), [(1.5, 3), (100, 19), (None, 19)])
def test_an_epoch_draws_every_positive_and_a_share_of_the_negatives(sparse, negatives, expected):
    assert sorted(example.target for example in sparse.draw(negatives, random.Random(0))) == [0] * expected + [1, 2]


def test_the_threshold_recovers_a_relation_that_argmax_loses(sparse):
    probabilities = np.array([[0.68, 0.32, 0.0]] + [[0.73, 0.27, 0.0]] * 19)
    assert sparse.f1(probabilities) == 0
    assert sparse.best_threshold(probabilities) == 0.3
    assert sparse.f1(probabilities, 0.3) == pytest.approx(200 / 3)


@pytest.mark.parametrize("bare", ["train", "dev"])
def test_a_split_with_no_relation_is_refused(splits, bare):
    chosen = {**splits, bare: [document.unannotated() for document in splits[bare]]}
    with pytest.raises(InputError, match="toy: no positive examples"):
        TrainingData.of(chosen["train"], chosen["dev"], Path("toy"))
