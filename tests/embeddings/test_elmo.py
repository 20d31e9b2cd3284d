import json

import h5py
import numpy as np
import pytest
import torch

from bioglean.embeddings.elmo.convert import convert_elmo
from bioglean.embeddings.elmo.network import SENTENCE_END, SENTENCE_START, ProjectedLstm
from bioglean.embeddings.elmo.options import LstmOptions
from bioglean.embeddings.embedder import load_embedder
from bioglean.errors import BiogleanError


@pytest.fixture
def elmo(reference, tmp_path):
    def load(layers):
        convert_elmo(reference / "elmo/options.json", reference / "elmo/lm_weights.hdf5", layers, tmp_path / "elmo")
        return load_embedder(tmp_path / "elmo", "cpu")

    return load


def test_layer_0_is_allennlps_character_cnn(elmo, reference):
    words = (reference / "elmo/vocab_test.txt").read_text("utf-8").split()
    with h5py.File(reference / "elmo/elmo_token_embeddings.hdf5") as stored:
        expected = stored["embedding"][()]
    plain = [word not in ("<S>", "</S>") for word in words]  # AllenNLP reads these two as a sentence's boundaries
    np.testing.assert_allclose(elmo([0]).embed([words])[0][plain], np.tile(expected, 2)[plain], atol=1e-4)


def test_the_top_layer_is_allennlps(elmo, reference):
    """The reference carries its state from each sentence to the next, so only each list's first is comparable."""
    firsts = [sentences[0].split() for sentences in json.loads((reference / "elmo/sentences.json").read_bytes())]
    for number, vectors in enumerate(elmo([0, -1]).embed(firsts)):
        with h5py.File(reference / f"elmo/lm_embeddings_{number}.hdf5") as stored:
            np.testing.assert_allclose(vectors[:, 32:], np.hstack(stored["0"][()]), atol=1e-4)


@pytest.mark.parametrize("number", [0, 1, 2])
@torch.no_grad()
def test_sentences_read_end_to_end_match_the_whole_reference(elmo, reference, number):
    network = elmo([-1])._network
    sentences = json.loads((reference / "elmo/sentences.json").read_bytes())[number]
    tokens = [network.cnn([[SENTENCE_START], *text.encode().split(), [SENTENCE_END]]) for text in sentences]
    lengths = [len(sentence) for sentence in tokens]
    ahead = network.ahead(torch.cat(tokens)[:, None])[-1, :, 0].split(lengths)
    back = network.back(torch.cat([sentence.flip(0) for sentence in tokens])[:, None])[-1, :, 0].split(lengths)
    with h5py.File(reference / f"elmo/lm_embeddings_{number}.hdf5") as stored:
        for at in range(10):
            np.testing.assert_allclose([ahead[at][1:-1], back[at].flip(0)[1:-1]], stored[str(at)], atol=1e-4)


def test_a_sentence_depends_on_no_other(elmo, caplog):
    embedder = elmo([0, 1, 2])
    sentences = [["TNFα", "binds"], [], ["ACGT" * 20, "is", "a", "primer"] * 30, ["binds"]]
    for words, vectors in zip(sentences, embedder.embed(sentences), strict=True):
        assert (vectors.shape, vectors.dtype) == ((len(words), 96), np.float32)
        np.testing.assert_allclose(vectors, embedder.embed([words])[0], atol=1e-4)
    assert "ELMo reads a word's first 48 bytes; 1 are longer" in caplog.text


@pytest.mark.parametrize("clip", [None, 4])
def test_the_cell_and_the_output_are_clipped(clip):
    lstm = ProjectedLstm(
        LstmOptions(n_layers=1, dim=1, projection_dim=1, cell_clip=1.5, proj_clip=clip, use_skip_connections=True)
    )
    weights = {"read.weight": torch.zeros(4, 1), "recur.weight": torch.zeros(4, 1)}
    # With every gate wide open, the cell counts the steps.
    lstm.load_state_dict(weights | {"read.bias": torch.full((4,), 30.0), "project.weight": torch.tensor([[5.0]])})
    outputs = lstm(torch.zeros(3, 1, 1)).flatten().tolist()
    assert outputs == pytest.approx(np.minimum(5 * np.tanh([1, 1.5, 1.5]), clip or np.inf))


@pytest.mark.parametrize(
    ("old", "new", "layers", "cause"),
    [
        ('"dim": 64', '"dim": 32', [0], r"does not match .*options.json: ahead.layers.0.read.weight is \(256, 16\)"),
        ('"n_highway": 2', '"n_highway": 3', [0], "lm_weights.hdf5: it has no CNN_high_2/W_transform"),
        ('"n_layers": 2,', "", [0], "options.json: not ELMo's options: lstm.n_layers: Field required"),
        ('"n_layers": 2,', '"n_layers": 2', [0], "not ELMo's options: Invalid JSON: .* line 6"),
        ("", "", [3], "has layers 0 to 2, not 3"),
    ],
)
def test_options_that_do_not_fit_are_refused(reference, tmp_path, old, new, layers, cause):
    (tmp_path / "options.json").write_text((reference / "elmo/options.json").read_text().replace(old, new))
    with pytest.raises(BiogleanError, match=cause):
        convert_elmo(tmp_path / "options.json", reference / "elmo/lm_weights.hdf5", layers, tmp_path / "elmo")
    assert not (tmp_path / "elmo").exists()


def test_truncated_weights_are_refused(reference, tmp_path):
    (tmp_path / "cut.hdf5").write_bytes((reference / "elmo/lm_weights.hdf5").read_bytes()[:5000])
    with pytest.raises(BiogleanError, match=r"cut\.hdf5: not a readable HDF5 file"):
        convert_elmo(reference / "elmo/options.json", tmp_path / "cut.hdf5", [0], tmp_path / "elmo")
