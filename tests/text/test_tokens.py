from hypothesis import given
from hypothesis import strategies as st

from bioglean.text.tokens import splitting, tokens_of, words


def test_words_are_runs_of_letters_and_digits_or_single_marks():
    assert words("NF-κB (p65)\u00a0rose 2.5x") == ["NF", "-", "κB", "(", "p65", ")", "rose", "2", ".", "5x"]


def test_a_cut_splits_a_word_and_one_at_its_edge_changes_nothing():
    assert splitting("a proMMP9 b", [9, 5, 2, 5]) == [5]
    spans, spelt, joined = tokens_of("a proMMP9 b", [0, 5, 11])
    assert spans == ((0, 1), (2, 5), (5, 9), (10, 11))
    assert (spelt, joined) == (("a", "pro", "MMP9", "b"), (False, False, True, False))


@given(st.text(max_size=40), st.sets(st.integers(0, 40)))
def test_tokens_hold_every_visible_character_once_and_straddle_no_cut(text, cuts):
    spans, _, _ = tokens_of(text, [0, *splitting(text, cuts), len(text)])
    assert [at for start, end in spans for at in range(start, end)] == [
        at for at, character in enumerate(text) if not character.isspace()
    ]
    assert not any(start < at < end for start, end in spans for at in cuts)
