import string
import subprocess
import sys

import numpy as np
import pytest
import torch

from bioglean.embeddings.charlm.embedder import join_directions
from bioglean.embeddings.charlm.store import new_language_model, write_language_model
from bioglean.embeddings.embedder import load_embedder

SENTENCES = [["TNFα", "activates", "NF", "-", "κB", "."], ["p53"], ["a", "long", "sentence"] * 60, ["<chem>", "x"]]


def random_cse(folder, **architecture):
    torch.manual_seed(0)
    models = []
    for direction in ("forward", "backward"):
        sizes = {"is_forward_lm": direction == "forward", "hidden_size": 12, "nlayers": 1, "embedding_size": 5}
        models.append(new_language_model(["<unk>", "α", *string.printable], **sizes | architecture).eval())
        torch.nn.init.normal_(models[-1].encoder.weight)
        write_language_model(models[-1], folder / direction)
    join_directions(folder / "forward", folder / "backward", folder / "cse")
    return models


@pytest.mark.parametrize(
    "architecture", [{}, {"nlayers": 3, "nout": 7}, {"recurrent_type": "GRU", "document_delimiter": "\n\n"}]
)
def test_vectors_are_flairs_alone_or_in_a_batch(tmp_path, flair_vectors, architecture):
    expected = flair_vectors(random_cse(tmp_path, **architecture), SENTENCES)
    embedder = load_embedder(tmp_path / "cse", "cpu")
    empty, *batched = embedder.embed([[], *SENTENCES])
    assert empty.shape == (0, embedder.width) == (0, expected[0].shape[1])
    for words, vectors, theirs in zip(SENTENCES, batched, expected, strict=True):
        assert vectors.dtype == np.float32
        np.testing.assert_allclose(vectors, theirs, atol=1e-5)
        np.testing.assert_allclose(embedder.embed([words])[0], theirs, atol=1e-5)


def test_embedding_does_not_import_flair(tmp_path):
    random_cse(tmp_path)
    program = (
        "import pathlib, sys; from bioglean.embeddings.embedder import load_embedder;"
        "print(load_embedder(pathlib.Path('cse')).embed([['p53']])[0].shape, 'flair' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "(1, 24) False\n"
