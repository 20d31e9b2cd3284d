from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.errors import BiogleanError
from bioglean.text.reach import LONG, REACH, near_pairs


@given(st.lists(st.integers(0, 300), max_size=12).map(sorted))
def test_a_sentence_has_every_pair_and_a_very_long_one_those_within_reach(places):
    every = list(map(list, permutations(range(len(places)), 2)))
    assert near_pairs(places, LONG).tolist() == every
    assert near_pairs(places, LONG + 1).tolist() == [[a, b] for a, b in every if abs(places[a] - places[b]) <= REACH]


def test_ten_times_the_text_has_ten_times_the_pairs():
    short, long = (len(near_pairs(range(0, size, 8), size)) for size in (10_000, 100_000))
    assert long / short == pytest.approx(10, abs=0.1)


def test_too_many_mentions_in_one_place_are_refused():
    with pytest.raises(BiogleanError, match="1001 mentions close together, and the most is 1000"):
        near_pairs([0] * 1001, 5)
