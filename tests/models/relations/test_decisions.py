import numpy as np
import pytest

from bioglean.document import Relation
from bioglean.models.relations.candidates import candidate_pairs
from bioglean.models.relations.decisions import annotate

DOWN, UP = Relation("down", "T1", "T2", 0.4), Relation("up", "T1", "T3", 0.45)


@pytest.mark.parametrize(("threshold", "expected"), [(None, (UP,)), (0.4, (DOWN, UP)), (0.42, (UP,)), (0.5, ())])
def test_a_pair_gets_its_likeliest_relation_in_place_of_the_old_ones(data, splits, threshold, expected):
    documents = splits["dev"][:1]
    probabilities = np.array([[0.5, 0.4, 0.1], [0.2, 0.35, 0.45]])
    [found] = annotate(documents, candidate_pairs(documents, data.schema), probabilities, data.schema, threshold)
    assert found.relations == expected
    assert found.entities == documents[0].entities
