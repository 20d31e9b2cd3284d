"""The pretraining text as blocks of bounded size, each cut into windows for truncated backpropagation."""

import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from bioglean.embeddings.shards import blocks, paragraphs
from bioglean.text.tokens import words

PADDING = -100  # the target that cross-entropy ignores


class Window(NamedTuple):
    inputs: Tensor  # (T, B)
    targets: Tensor  # (T, B): the character after each input
    first: bool  # of its block; each row of any other window goes on from that row of the window before


class Blocks:
    """An endless run of blocks of whole paragraphs. Each pass takes the shards in a new, seeded order."""

    def __init__(self, shards: list[Path], characters: int, seed: int) -> None:
        self._blocks, self._next = blocks(self._endless(shards, seed), characters), 0

    def read(self, number: int) -> list[str]:
        """A block after the last one read. A resumed run skips those between."""
        skipped, self._next = number - self._next, number + 1
        return next(islice(self._blocks, skipped, None))

    @staticmethod
    def _endless(shards: list[Path], seed: int) -> Iterator[str]:
        rng = random.Random(seed)
        while True:
            for shard in rng.sample(shards, len(shards)):
                yield from paragraphs(shard)


def as_read(lines: Iterable[str], delimiter: str, forward: bool) -> str:
    """Paragraphs as the embedder will show them to a model: tokens joined by spaces, in its direction."""
    text = delimiter + "".join(" ".join(words(line)) + delimiter for line in lines)
    return text if forward else text[::-1]


def windows(numbers: np.ndarray, rows: int, length: int) -> list[Window]:
    """Lay a text out as `rows` parallel stretches, in which each character but the first is a target once."""
    spare = -(len(numbers) - 1) % rows
    inputs = torch.from_numpy(np.pad(numbers[:-1], (0, spare))).view(rows, -1).T
    targets = torch.from_numpy(np.pad(numbers[1:], (0, spare), constant_values=PADDING)).view(rows, -1).T
    return [
        Window(inputs[at : at + length], targets[at : at + length], at == 0) for at in range(0, len(inputs), length)
    ]
