import shutil

import pytest
import torch

from bioglean.errors import BiogleanError
from bioglean.neural.encoder import Encoder, fetch_encoder


@pytest.fixture
def encoder(tiny_encoder):
    return Encoder.pretrained(tiny_encoder).eval()


def states(encoder, *texts):
    return encoder.transformer(**encoder.tokenizer(*texts, return_tensors="pt", return_token_type_ids=False))[0][0]


def test_words_and_phrases_are_the_means_of_their_pieces(encoder):
    expected = states(encoder, "ab c", "de f")  # [CLS] a b c [SEP] d e f [SEP]
    encoded = encoder([["ab", "c"], ["a", "longer", "one"]], phrases=["de f"])
    torch.testing.assert_close(encoded.words[0], torch.stack([expected[1:3].mean(0), expected[3], torch.zeros(32)]))
    torch.testing.assert_close(encoded.phrases[0, 0], expected[5:8].mean(0))
    torch.testing.assert_close(encoded.summary[0], expected[0])


def test_a_long_sentence_is_read_whole_in_windows(encoder):
    encoder.limit, words = 10, list("abcdefghijklmnopq")  # eight pieces a window, two of them margin on each side
    vectors = encoder([words]).words[0]
    for start, first, last in [(0, 0, 6), (4, 6, 10), (8, 10, 14), (12, 14, 17)]:
        window = states(encoder, " ".join(words[start : start + 8]))
        torch.testing.assert_close(vectors[first:last], window[1 + first - start : 1 + last - start])


def test_a_mark_is_added_to_its_own_words_input(encoder):
    table, marks = encoder.transformer.get_input_embeddings().weight, torch.zeros(2, 2, 32)
    x, y = encoder.tokenizer.convert_tokens_to_ids(["x", "y"])
    marks[1, 1] = table[y] - table[x]
    marked, plain = encoder([["a", "x"], ["a", "x"]], marks=marks), encoder([["a", "x"], ["a", "y"]])
    torch.testing.assert_close(marked.words, plain.words)


def test_a_word_with_no_pieces_is_unknown(encoder):
    torch.testing.assert_close(encoder([["\u200b"]]).words, encoder([["😀"]]).words)


def test_a_cased_vocabulary_without_tokenizer_settings_keeps_its_case(tiny_encoder, tmp_path):
    for name in ("config.json", "model.safetensors"):
        shutil.copy(tiny_encoder / name, tmp_path)
    (tmp_path / "vocab.txt").write_text((tiny_encoder / "vocab.txt").read_text().replace("##9", "The"))
    fetch_encoder(str(tmp_path), tmp_path / "fetched")
    fetched = Encoder.pretrained(tmp_path / "fetched")
    assert fetched.tokenizer.tokenize("The") == ["The"]
    assert fetched.source["name"] == str(tmp_path)


def test_a_folder_without_an_encoder_is_named(tmp_path):
    with pytest.raises(BiogleanError, match=f"cannot load the encoder {tmp_path}"):
        Encoder.pretrained(tmp_path)
