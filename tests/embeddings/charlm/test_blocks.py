import numpy as np

from bioglean.embeddings.charlm.alphabet import Alphabet, commonest_symbols
from bioglean.embeddings.charlm.blocks import PADDING, Blocks, as_read, windows
from bioglean.embeddings.shards import training_shards


def test_the_alphabet_has_the_commonest_characters_and_numbers_the_rest_zero():
    symbols = commonest_symbols(["αα\tb", "c𝛽𝛽𝛽 b"], size=6)
    assert symbols == ["<unk>", "\n", " ", "𝛽", "α", "b"]
    assert Alphabet(symbols).encode("b c\n𝛽<\ud800").tolist() == [5, 2, 0, 1, 3, 0, 0]


def test_text_is_tokenised_and_reversed_for_the_backward_model():
    assert as_read(["IL-2  binds.", "No"], "\n", forward=True) == "\nIL - 2 binds .\nNo\n"
    assert as_read(["IL-2", "No"], "\n", forward=False) == "\noN\n2 - LI\n"


def test_windows_continue_each_row_and_predict_every_character_once():
    first, second = windows(np.arange(1, 9), rows=2, length=3)
    assert (first.first, second.first) == (True, False)
    assert (first.inputs.T.tolist(), second.inputs.T.tolist()) == ([[1, 2, 3], [5, 6, 7]], [[4], [0]])
    assert (first.targets.T.tolist(), second.targets.T.tolist()) == ([[2, 3, 4], [6, 7, 8]], [[5], [PADDING]])


def test_blocks_cover_the_text_before_repeating_it_and_can_be_skipped(write_text):
    shards = training_shards(write_text(["a1", "a2", "a3"], [], ["b1", "", "b2", "b3"]))
    blocks = Blocks(shards, characters=4, seed=1)
    read = [blocks.read(number) for number in range(6)]
    for one_pass in (read[:3], read[3:]):
        assert sorted(line for block in one_pass for line in block) == ["a1", "a2", "a3", "b1", "b2", "b3"]
    assert Blocks(shards, characters=4, seed=1).read(4) == read[4]
