"""A corpus's vectors, computed once and memory-mapped by every fold, seed and combination."""

import hashlib
import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from bioglean.embeddings.embedder import Embedder
from bioglean.embeddings.shards import blocks
from bioglean.errors import InputError
from bioglean.files import atomic_folder, read_json, write_json
from bioglean.progress import track

_VECTORS = "vectors.f32"  # (tokens, width), the sentences end to end
_INDEX = "index.json"
_DTYPE = np.dtype("<f4")
_CHUNK_BYTES = 2**27  # of vectors in memory at once; the more sentences in a chunk, the less padding in its batches
log = logging.getLogger(__name__)


class Cache:
    """`cache[words]` is that sentence's read-only (tokens, width) array."""

    def __init__(self, folder: Path) -> None:
        index = read_json(folder / _INDEX)
        self.width: int = index["width"]
        self._folder, self._starts = folder, index["starts"]
        path, shape = folder / _VECTORS, (index["tokens"], self.width)
        if path.stat().st_size != index["tokens"] * self.width * _DTYPE.itemsize:
            raise InputError(path, "its size is not the one in the index: delete the folder, and it is made again")
        self._vectors = np.asarray(np.memmap(path, _DTYPE, "r", shape=shape) if shape[0] else np.zeros(shape, _DTYPE))

    def __getitem__(self, words: Sequence[str]) -> np.ndarray:
        start = self._starts.get(_key(words))
        if start is None:
            raise InputError(self._folder, f"the cache does not hold the sentence {' '.join(words)!r}")
        return self._vectors[start : start + len(words)]


def write_cache(embedder: Embedder, sentences: Iterable[tuple[str, ...]], folder: Path) -> None:
    """Embed each distinct sentence once. Besides one chunk of vectors, only a hash of each stays in memory."""
    starts: dict[str, int] = {}
    tokens = 0
    chunk_tokens = _CHUNK_BYTES // (embedder.width * _DTYPE.itemsize)
    with atomic_folder(folder) as draft, (draft / _VECTORS).open("wb") as stream:
        for chunk in blocks(_distinct(track(sentences, "embedding sentences")), chunk_tokens):
            for words, vectors in zip(chunk, embedder.embed(chunk), strict=True):
                stream.write(vectors.astype(_DTYPE, copy=False).tobytes())
                starts[_key(words)] = tokens
                tokens += len(words)
        write_json(draft / _INDEX, {"width": embedder.width, "tokens": tokens, "starts": starts})
    log.info("cached %d sentences: %d tokens, %d wide", len(starts), tokens, embedder.width)


def read_sentences(path: Path) -> Iterator[tuple[str, ...]]:
    """The sentences of a file that has one JSON list of words a line."""
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                words = json.loads(line)
            except ValueError as error:
                raise InputError(path, f"not valid JSON: {error}", number) from None
            if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
                raise InputError(path, "not a list of words", number)
            yield tuple(words)


def _key(words: Sequence[str]) -> str:
    return hashlib.blake2b(json.dumps(list(words)).encode(), digest_size=16).hexdigest()


def _distinct(sentences: Iterable[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    seen = set()
    for words in sentences:
        if (key := _key(words)) not in seen:
            seen.add(key)
            yield words
