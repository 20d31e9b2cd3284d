import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from bioglean.embeddings.embedder import load_embedder
from bioglean.embeddings.transformer import freeze_encoder
from bioglean.errors import BiogleanError


@pytest.fixture(scope="module")
def embedder(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("context") / "context"
    freeze_encoder(tiny_encoder, [1, 2], folder)
    return load_embedder(folder, "cpu")


def test_a_word_is_the_mean_of_its_pieces_in_each_layer(embedder, tiny_encoder):
    pieces = AutoTokenizer.from_pretrained(tiny_encoder)("a bc", return_tensors="pt")  # [CLS] a b ##c [SEP]
    with torch.no_grad():
        states = AutoModel.from_pretrained(tiny_encoder)(**pieces, output_hidden_states=True).hidden_states
    joined = torch.cat([states[1][0], states[2][0]], dim=-1).numpy()
    np.testing.assert_allclose(embedder.embed([["a", "bc"]])[0], [joined[1], joined[2:4].mean(0)], atol=1e-5)


def test_vectors_do_not_depend_on_the_batch_and_long_sentences_are_whole(embedder):
    sentences = [["p53", "binds"], ["mdm2"] * 300, [], ["it", "does", "not"]]
    for words, vectors in zip(sentences, embedder.embed(sentences), strict=True):
        assert vectors.shape == (len(words), 64)
        assert np.abs(vectors).sum(1).all()
        np.testing.assert_allclose(vectors, embedder.embed([words])[0], atol=1e-5)


def test_a_layer_that_the_encoder_lacks_is_refused(tiny_encoder, tmp_path):
    with pytest.raises(BiogleanError, match="has layers 0 to 2, not 5"):
        freeze_encoder(tiny_encoder, [2, 5], tmp_path / "context")
