import numpy as np
import pytest

from bioglean.embeddings.embedder import load_embedder
from bioglean.embeddings.static import write_static
from bioglean.errors import InputError
from bioglean.neural.manifest import write_manifest


def test_a_word_is_found_as_written_then_in_lower_case_else_is_zero(tmp_path):
    write_static(["no", "NO", "kinase"], np.array([[1, 2], [3, 4], [5, 6]]), tmp_path / "words")
    found, empty = load_embedder(tmp_path / "words").embed([["NO", "No", "xyz", "Kinase"], []])
    assert found.tolist() == [[3, 4], [1, 2], [0, 0], [5, 6]]
    assert found.dtype == np.float32
    assert empty.shape == (0, 2)


def test_a_model_of_another_kind_is_no_embedding(tmp_path):
    write_manifest(tmp_path, "relations")
    with pytest.raises(InputError, match="not an embedding: its kind is 'relations'"):
        load_embedder(tmp_path)
