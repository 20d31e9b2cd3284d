"""Batches of frames. A table grows with the square of its side, so batches of large tables are cut smaller."""

import random
from collections.abc import Callable, Sequence

from bioglean.errors import LimitError
from bioglean.models.events.frames import Frame
from bioglean.neural.training.batches import map_batches, shuffled_batches
from bioglean.neural.training.device import full_precision
from bioglean.text.reach import LONG

_MAX_CELLS = 100_000


def training_batches(frames: Sequence[Frame], size: int, rng: random.Random) -> list[list[Frame]]:
    return [part for batch in shuffled_batches(frames, size, len, rng) for part in _cut(batch)]


def predict_in_batches(
    predict: Callable[[Sequence[Frame]], list[Frame]], frames: Sequence[Frame], size: int, label: str
) -> list[Frame]:
    if (longest := max(map(len, frames), default=0)) > LONG:
        raise LimitError(f"a sentence has {longest} tokens, and the most that diffusion takes is {LONG}")
    with full_precision():
        return map_batches(
            lambda batch: [done for part in _cut(batch) for done in predict(part)], frames, size, len, label
        )


def _cut(batch: list[Frame]) -> list[list[Frame]]:
    side = max(max(len(frame), len(frame.elements)) for frame in batch)
    size = max(_MAX_CELLS // side**2, 1)
    return [batch[at : at + size] for at in range(0, len(batch), size)]
