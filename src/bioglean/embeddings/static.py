"""One fixed vector for each word: word2vec and GloVe."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from bioglean.files import atomic_folder, read_json, write_json
from bioglean.neural.manifest import WEIGHTS, write_manifest

_WORDS = "words.json"


class StaticEmbedder:
    """Looks a word up as it is written, then in lower case. A word with no vector is all zeros."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self._vectors = load_file(folder / WEIGHTS)["vectors"]  # (words, width)
        self._rows = {word: row for row, word in enumerate(read_json(folder / _WORDS))}
        self.width: int = self._vectors.shape[1]

    def embed(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        return [self._look_up(words) for words in sentences]

    def _look_up(self, words: Sequence[str]) -> np.ndarray:
        rows = np.array([self._rows.get(word, self._rows.get(word.lower(), -1)) for word in words], dtype=np.int64)
        vectors = self._vectors[rows]
        vectors[rows < 0] = 0
        return vectors


def write_static(words: Sequence[str], vectors: np.ndarray, folder: Path, **fields: Any) -> None:
    """Store (words, width) vectors as an embedding. `fields` go into its manifest."""
    with atomic_folder(folder) as draft:
        save_file({"vectors": np.ascontiguousarray(vectors, dtype=np.float32)}, draft / WEIGHTS)
        write_json(draft / _WORDS, list(words))
        write_manifest(draft, "static", width=vectors.shape[1], words=len(words), **fields)
