import string

import numpy as np
import pytest
import torch
from flair.data import Dictionary
from flair.models import LanguageModel

from bioglean.embeddings.charlm.embedder import join_directions
from bioglean.embeddings.charlm.interchange import export_flair, import_flair
from bioglean.embeddings.charlm.settings import CharLM
from bioglean.embeddings.charlm.store import read_language_model
from bioglean.embeddings.charlm.train import train_charlm
from bioglean.embeddings.embedder import load_embedder
from bioglean.errors import InputError
from bioglean.neural.manifest import read_manifest
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

DIRECTIONS = ("forward", "backward")
SENTENCES = [["IFNγ", "induces", "IRF", "-", "1", "."], ["No"]]
LINES = ["Aspirin inhibits COX-1."] * 20


def publish(path, direction, **sizes):
    """A model made and saved by flair alone."""
    dictionary = Dictionary()
    for character in string.printable:
        dictionary.add_item(character)
    torch.manual_seed(0)
    model = LanguageModel(dictionary, direction == "forward", hidden_size=12, **{"nlayers": 1} | sizes)
    model.save(path)
    return model


@pytest.mark.parametrize("sizes", [{}, {"nlayers": 3, "nout": 7}, {"has_decoder": False}])
def test_a_flair_model_gives_the_same_vectors_imported_and_exported_again(tmp_path, flair_vectors, sizes):
    for direction in DIRECTIONS:
        publish(tmp_path / f"{direction}.pt", direction, **sizes)
        import_flair(tmp_path / f"{direction}.pt", direction, tmp_path / direction)
        export_flair(tmp_path / direction, tmp_path / f"again-{direction}.pt")
    join_directions(tmp_path / "forward", tmp_path / "backward", tmp_path / "cse")
    original = np.vstack(flair_vectors([str(tmp_path / f"{name}.pt") for name in DIRECTIONS], SENTENCES))
    exported = np.vstack(flair_vectors([str(tmp_path / f"again-{name}.pt") for name in DIRECTIONS], SENTENCES))
    np.testing.assert_array_equal(exported, original)
    np.testing.assert_allclose(np.vstack(load_embedder(tmp_path / "cse", "cpu").embed(SENTENCES)), original, atol=1e-5)


def test_flair_loads_a_model_that_we_trained(write_text, tmp_path, flair_vectors):
    settings = CharLM(hidden_size=12, layers=2, projection=5, block_characters=400, training=Training(epochs=1))
    for direction in DIRECTIONS:
        train_charlm(write_text(LINES), direction, settings, Run(device="cpu"), tmp_path / direction)
        export_flair(tmp_path / direction, tmp_path / f"{direction}.pt")
    join_directions(tmp_path / "forward", tmp_path / "backward", tmp_path / "cse")
    theirs = np.vstack(flair_vectors([str(tmp_path / f"{name}.pt") for name in DIRECTIONS], SENTENCES))
    assert theirs.shape == (7, 10)
    np.testing.assert_allclose(np.vstack(load_embedder(tmp_path / "cse", "cpu").embed(SENTENCES)), theirs, atol=1e-5)


def test_pretraining_continues_from_an_imported_model(write_text, tmp_path):
    published = publish(tmp_path / "forward.pt", "forward", nlayers=2, nout=7)
    import_flair(tmp_path / "forward.pt", "forward", tmp_path / "start")
    settings = CharLM(block_characters=400, training=Training(epochs=2, learning_rate=1e-3, warmup_steps=0))
    train_charlm(write_text(LINES), "forward", settings, Run(5, "cpu"), tmp_path / "further", tmp_path / "start")
    assert read_manifest(tmp_path / "further")["alphabet"] == published.dictionary.get_items()
    for name, weight in read_language_model(tmp_path / "further").state_dict().items():
        assert 5e-4 < (weight - published.state_dict()[name]).abs().max() < 5e-3, name  # two steps of Adam


def test_a_model_without_its_decoder_cannot_be_continued(write_text, tmp_path):
    publish(tmp_path / "forward.pt", "forward", has_decoder=False)
    import_flair(tmp_path / "forward.pt", "forward", tmp_path / "start")
    with pytest.raises(InputError, match="without its decoder"):
        train_charlm(write_text(LINES), "forward", CharLM(), Run(), tmp_path / "further", tmp_path / "start")


def test_the_wrong_file_is_refused(tmp_path):
    publish(tmp_path / "model.pt", "backward")
    with pytest.raises(InputError, match="this is not a forward model"):
        import_flair(tmp_path / "model.pt", "forward", tmp_path / "forward")
    (tmp_path / "model.pt").write_text("<html>Not found</html>")
    with pytest.raises(InputError, match=r"model\.pt: not a flair language model"):
        import_flair(tmp_path / "model.pt", "forward", tmp_path / "forward")
    assert not (tmp_path / "forward").exists()
