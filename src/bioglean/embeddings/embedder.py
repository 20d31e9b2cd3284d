"""What every embedding offers, and the one way to open its folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from bioglean.errors import InputError
from bioglean.neural.manifest import read_manifest


class Embedder(Protocol):
    width: int

    def embed(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """A float32 (tokens, width) array for each sentence, however long, and whatever else is in the call."""
        ...


def load_embedder(folder: Path, device: str = "auto") -> Embedder:
    """Open an embedding's folder. Only the libraries that its kind needs are imported."""
    match read_manifest(folder)["kind"]:
        case "static":
            from bioglean.embeddings.static import StaticEmbedder

            return StaticEmbedder(folder)
        case "transformer":
            from bioglean.embeddings.transformer import TransformerEmbedder

            return TransformerEmbedder(folder, device)
        case "cse":
            from bioglean.embeddings.charlm.embedder import CseEmbedder

            return CseEmbedder(folder, device)
        case "elmo":
            from bioglean.embeddings.elmo.embedder import ElmoEmbedder

            return ElmoEmbedder(folder, device)
        case kind:
            raise InputError(folder, f"not an embedding: its kind is {kind!r}")
