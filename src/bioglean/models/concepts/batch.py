"""Passages side by side. One alone has so few pairs that the time would go into calling NumPy.

B is the passages, M their mentions, C their concepts, P their pairs and L their links. No passage sees another.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bioglean.models.concepts.passages import Passage

#: The empty slots after each passage. No word's neighbours are looked for further off.
GAP = 3
#: A batch ends at so many passages, or so many links and pairs of any two concepts. This bounds the memory.
_PASSAGES, _ROWS = 16, 4000


class Rows(NamedTuple):
    """An array for each kind of thing that a batch numbers."""

    lines: np.ndarray
    mentions: np.ndarray
    concepts: np.ndarray
    pairs: np.ndarray
    links: np.ndarray


class Batch:
    """What its passages have, with each kind of thing numbered through them all."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        sizes = np.array([[len(each) for each in (p.lines, p.mentions, p.ids, p.pairs, p.links)] for p in passages]).T
        #: (B + 1,): each passage's first, and then the number of them all.
        self.first = first = Rows(*np.pad(sizes, ((0, 0), (1, 0))).cumsum(1))
        #: Each one's passage.
        self.owner = owner = Rows(*map(np.arange(len(passages)).repeat, sizes))
        self.lines = [line for passage in passages for line in passage.lines]
        self.ids = [name for passage in passages for name in passage.ids]
        self.entities, *places = zip(*(mention for passage in passages for mention in passage.mentions), strict=True)
        lengths = np.array([len(line.words) for line in self.lines])
        #: Each line's first slot, and the one after its last.
        self.ends = lengths.cumsum() + GAP * owner.lines
        self.starts = self.ends - lengths
        shifts = np.stack([first.concepts[:-1], self.starts[first.lines[:-1]], first.lines[:-1]])
        #: (3, M): each mention's concept, slot and line.
        self.places = np.array(places) + shifts[:, owner.mentions]
        self.kinds = np.concatenate([passage.kinds for passage in passages])
        self.pairs = np.concatenate([passage.pairs for passage in passages]) + first.concepts[owner.pairs, None]
        shifts = np.column_stack([first.mentions, first.mentions, first.pairs])
        self.links = np.concatenate([passage.links for passage in passages]) + shifts[owner.links]

    def shares(self, flags: np.ndarray) -> np.ndarray:
        """(M, any) to (C, any): the share of each concept's mentions that have a flag."""
        counts = np.bincount(self.places[0])
        sums = np.add.reduceat(flags[self.places[0].argsort()], counts.cumsum() - counts, dtype=np.float32)
        return sums / counts[:, None].astype(np.float32)


def batches(passages: Iterable[Passage]) -> Iterator[Batch]:
    waiting, rows = list[Passage](), 0
    for passage in passages:
        size = len(passage.links) + len(passage.ids) ** 2
        if waiting and (len(waiting) == _PASSAGES or rows + size > _ROWS):
            yield Batch(waiting)
            waiting, rows = [], 0
        waiting.append(passage)
        rows += size
    if waiting:
        yield Batch(waiting)


def parted(rows: np.ndarray, first: np.ndarray) -> list[np.ndarray]:
    """Each passage's own."""
    return [rows[start:end] for start, end in pairwise(first.tolist())]


def peers(first: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """For each mention or concept, a row of all those of its passage. It fills up a short row itself."""
    rows = first[owner, None] + np.arange(np.diff(first).max())
    return np.where(rows < first[owner + 1, None], rows, np.arange(len(owner))[:, None])
