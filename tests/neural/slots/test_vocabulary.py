import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.neural.slots.vocabulary import Slots, Vocabulary


def test_a_bag_points_as_its_sum_and_is_as_long_as_its_pieces_are_on_average(vocabulary):
    table = np.zeros((len(vocabulary.table), 2), np.float32)
    table[5:7] = [[3, 0], [0, 4]]
    vectors = Vocabulary(vocabulary.tokenizer, table, 99).vectors([(5,), (), (5, 6), (6,), ()])
    assert vectors == pytest.approx(np.array([[3, 0], [0, 0], [2.1, 2.8], [0, 4], [0, 0]]))


@given(st.integers(1, 900))
def test_windows_answer_for_every_slot_once_and_fit_the_encoder(vocabulary, size):
    windows = list(vocabulary.windows(Slots([(5,)] * size, np.arange(1, size + 1)[:, None])))
    assert [mark for window in windows for mark in window.marks[window.own, 0]] == list(range(1, size + 1))
    assert all(len(window.vectors) == len(window.marks) <= vocabulary.positions for window in windows)
