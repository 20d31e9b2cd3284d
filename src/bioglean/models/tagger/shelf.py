"""Many documents in a few flat arrays, from which a batch is cut with no work for each token."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bioglean.document import Document
from bioglean.models.tagger.decoding import BEGINS, ENDS, INSIDE, OUTSIDE, SINGLE, TAGS
from bioglean.models.tagger.names import Dictionary
from bioglean.models.tagger.reading import JOINED, Reading, Stream, passages_of, read
from bioglean.models.tagger.spelling import spellings
from bioglean.progress import track

#: A target of this much is certain.
SURE = 255
_SNIPPET = 6  # the mean number of words


class Example(NamedTuple):
    document: Document
    #: The types that are marked in it.
    types: Sequence[str] = ()
    #: The number of its corpus, or of whatever else it came from.
    source: int = 0


@dataclass
class Shelf:
    stream: Stream
    marks: np.ndarray  # (T,) as `Dictionary.marks` gives them
    targets: np.ndarray  # (T, types, TAGS) chances out of `SURE`; all 0 where a type is unknown
    sources: np.ndarray  # (T,)
    passages: np.ndarray  # (passages, 2) starts and ends

    def passages_from(self, source: int) -> np.ndarray:
        return self.passages[self.sources[self.passages[:, 0]] == source]

    def cuts(self) -> np.ndarray:
        """Where the text can be cut: at the spaces that are in no mention."""
        within = (self.targets[..., INSIDE] > SURE // 8) | (self.targets[..., ENDS] > SURE // 8)
        return np.append(np.flatnonzero(~within.any(1) & (self.stream.flags & JOINED == 0)), len(within))


def shelve(examples: Iterable[Example], types: Sequence[str], dictionary: Dictionary | None = None) -> Shelf:
    rows: dict[str, int] = {}
    columns, passages, length = [], [], 0
    for example in track(examples, "reading documents"):
        reading = read(example.document)
        words = np.array([rows.setdefault(word, len(rows)) for word in reading.words], np.int32)
        marks = dictionary.marks(reading.words) if dictionary else np.zeros(len(words), np.uint32)
        sources = np.full(len(words), example.source, np.int16)
        columns.append((words, reading.flags, reading.to_long, marks, _targets(example, reading, types), sources))
        passages += [(length + inside.start, length + inside.stop) for inside, _ in passages_of(len(words))]
        length += len(words)
    words, flags, to_long, marks, targets, sources = map(np.concatenate, zip(*columns, strict=True))
    stream = Stream(spellings(rows), words, flags, to_long)
    return Shelf(stream, marks, targets, sources, np.array(passages, np.int64).reshape(-1, 2))


def batches(passages: np.ndarray, size: int, rng: random.Random, cuts: np.ndarray | None = None) -> list[np.ndarray]:
    """One epoch's, in random order. With `cuts`, each passage brings a few words of another, as a user may type."""
    generator = np.random.default_rng(rng.getrandbits(63))
    groups = generator.permutation(passages)[:, None]
    if cuts is not None:
        starts, ends = generator.permutation(passages).T
        first = np.searchsorted(cuts, generator.integers(starts, ends), "right") - 1
        last = np.minimum(first + generator.geometric(1 / _SNIPPET, len(passages)), len(cuts) - 1)
        snippets = np.stack([np.maximum(cuts[first], starts), np.minimum(cuts[last], ends)], -1)
        groups = np.concatenate([groups, snippets[:, None]], 1)
    return [groups[at : at + size].reshape(-1, 2) for at in range(0, len(groups), size)]


def _targets(example: Example, reading: Reading, types: Sequence[str]) -> np.ndarray:
    """Of two mentions of one type that overlap, the longer is taught. One that splits a token cannot be."""
    tags = np.full((len(reading.words), len(types)), OUTSIDE)
    if example.types:
        firsts, lasts = ({span[side]: at for at, span in enumerate(reading.spans)} for side in (0, 1))
    for entity in sorted(example.document.entities, key=lambda entity: entity.start - entity.end):
        if entity.type in example.types and entity.given and not entity.fragments:
            own = tags[firsts.get(entity.start, len(tags)) : lasts.get(entity.end, -1) + 1, types.index(entity.type)]
            if len(own) and (own == OUTSIDE).all():
                own[:] = [BEGINS, *[INSIDE] * (len(own) - 2), ENDS] if len(own) > 1 else SINGLE
    known = np.array([kind in example.types for kind in types], np.uint8)
    return np.eye(TAGS, dtype=np.uint8)[tags] * (SURE * known[:, None])
