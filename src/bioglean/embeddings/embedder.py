"""What every embedding offers, and the one way to open its folder."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol

import numpy as np

from bioglean.errors import InputError
from bioglean.neural.manifest import read_manifest

_KINDS = {
    "static": ".static:StaticEmbedder",
    "transformer": ".transformer:TransformerEmbedder",
    "cse": ".charlm.embedder:CseEmbedder",
    "elmo": ".elmo.embedder:ElmoEmbedder",
}


class Embedder(Protocol):
    width: int

    def embed(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """A float32 (tokens, width) array for each sentence, however long, and whatever else is in the call."""
        ...


def load_embedder(folder: Path, device: str = "auto") -> Embedder:
    """Open an embedding's folder. Only the libraries that its kind needs are imported."""
    if (kind := read_manifest(folder)["kind"]) not in _KINDS:
        raise InputError(folder, f"not an embedding: its kind is {kind!r}")
    return resolve_name(f"{__package__}{_KINDS[kind]}")(folder, device)
