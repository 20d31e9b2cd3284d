"""What teachers get from the vocabularies: where their names stand in a text, and names to invent documents with."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from bioglean.document import Document
from bioglean.text.tokens import words as split_words

#: Names by their kind, which is a type, or a type and a remark such as `CHEMICAL supplementary`. At most eight kinds.
Names = Mapping[str, Sequence[str]]
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "epsilon", "κ": "kappa", "ζ": "zeta"}
_SPELT, _NOISE, _TITLED = str.maketrans(_GREEK), re.compile(r"[\W_]+"), re.compile(r"\b[A-Z][a-z]{2,}")
_MOST_WORDS, _BRIEF, _REPLACED = 7, 5, 0.8


class Dictionary:
    """Case, punctuation, spaces and a plural's s make no difference."""

    def __init__(self, names: Names) -> None:
        self._kinds: dict[str, int] = {}
        for number, own in enumerate(names.values()):
            for name in own:
                if len(key := _letters.__wrapped__(name).removesuffix("s")) > 1:
                    self._kinds[key] = self._kinds.get(key, 0) | 1 << 4 * number

    def marks(self, words: Sequence[str]) -> np.ndarray:
        """Four bits a kind for each word: whether it is a whole name, or begins, continues or ends one."""
        parts = [(at, letters) for at, letters in enumerate(map(_letters, words)) if letters]
        marks = np.zeros(len(words), np.uint32)
        for index, (first, _) in enumerate(parts):
            key = ""
            for last, letters in parts[index : index + _MOST_WORDS]:
                key += letters
                if not (kinds := self._kinds.get(key.removesuffix("s"))):
                    continue
                marks[first] |= kinds << (first < last)
                if first < last:
                    marks[first + 1 : last] |= kinds << 2
                    marks[last] |= kinds << 3
        return marks


def invent(documents: Sequence[Document], names: Names, count: int, rng: random.Random) -> Iterator[Document]:
    """Copies with no entities, in which most mentions have given way to brief names of the same type."""
    pools: dict[str, list[list[str]]] = {}
    for kind, own in names.items():
        if brief := [name for name in own if ", " not in name and len(split_words(name)) <= _BRIEF]:
            pools.setdefault(kind.split()[0], []).append(brief)
    for document in rng.choices(documents, k=count):
        pieces, done = [], 0
        for entity in sorted(document.entities, key=lambda entity: (entity.start, -entity.end)):
            if entity.start >= done and entity.type in pools and rng.random() < _REPLACED:
                name = rng.choice(rng.choice(pools[entity.type]))
                if entity.type in ("CHEMICAL", "DISEASE") and not _TITLED.match(entity.text):
                    name = _TITLED.sub(lambda word: word[0].lower(), name)  # MeSH gives every word a capital
                pieces += [document.text[done : entity.start], name]
                done = entity.end
        yield Document(document.id, "".join([*pieces, document.text[done:]]))


@lru_cache(maxsize=200_000)
def _letters(text: str) -> str:
    return _NOISE.sub("", text.lower().translate(_SPELT))
