"""How often the training documents relate each concept, and each pair of concepts."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from bioglean.models.concepts.batch import Batch
from bioglean.models.concepts.passages import Passage

PRIORS = "priors.json.gz"
#: For an id, or two with a tab between, the columns to which its documents each add one.
Tallies = dict[str, list[int]]


def tallied(passage: Passage, classes: np.ndarray, style: int, width: int) -> Tallies:
    """`classes` are those of the pairs, below `width`, with 0 for none. A concept counts as unrelated if all are."""
    found = defaultdict(set)
    for (a, b), key, label in zip(passage.pairs.tolist(), _keys(passage), classes.tolist(), strict=True):
        for name in (key, passage.ids[a], passage.ids[b]):
            found[name].add(label)
    return {name: [style * width + label for label in sorted(own - {0} or own)] for name, own in found.items()}


def merged(parts: Iterable[Tallies]) -> Tallies:
    whole: Tallies = defaultdict(list)
    for part in parts:
        for name, columns in part.items():
            whole[name] += columns
    return dict(whole)


@dataclass(frozen=True)
class Priors:
    tallies: Tallies
    styles: int
    #: The labels, and one for none.
    width: int

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads(gzip.decompress((folder / PRIORS).read_bytes())))

    def save(self, folder: Path) -> None:
        (folder / PRIORS).write_bytes(gzip.compress(json.dumps(vars(self), sort_keys=True).encode(), mtime=0))

    def features(self, batch: Batch, own: Tallies | None = None) -> np.ndarray:
        """(P, any). A training document's `own` tallies are left out, so that it looks like a new one."""
        names = [*batch.ids, *_keys(batch)]
        counts = self._counts(names, self.tallies) - (self._counts(names, own) if own else 0)
        unrelated, related = counts[..., 0], counts[..., 1:].sum(2)
        labels = counts[..., 1:].sum(1)
        shares = [(related - unrelated) / (related + unrelated + 1), labels / (labels.sum(1, keepdims=True) + 1)]
        rows = np.column_stack([*shares, np.log1p(related + unrelated) / 2]).astype(np.float32)
        return np.column_stack([rows[batch.pairs].reshape(len(batch.pairs), -1), rows[len(batch.ids) :]])

    def _counts(self, names: list[str], tallies: Tallies) -> np.ndarray:
        """(names, styles, width)."""
        size, columns = self.styles * self.width, [tallies.get(name, ()) for name in names]
        rows = np.arange(len(names)).repeat(list(map(len, columns)))
        cells = rows * size + np.fromiter(chain.from_iterable(columns), np.int64)
        return np.bincount(cells, minlength=len(names) * size).reshape(len(names), self.styles, -1)


def _keys(text: Passage | Batch) -> list[str]:
    ones, others = (map(text.ids.__getitem__, ends) for ends in text.pairs.T.tolist())
    return [f"{a}\t{b}" if a < b else f"{b}\t{a}" for a, b in zip(ones, others, strict=True)]
