"""Batches of examples of like length."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from bioglean.progress import track

T = TypeVar("T")
R = TypeVar("R")
_POOL = 50  # batches that are sorted together: enough to cut padding, few enough to keep the mix random


def shuffled_batches(items: Sequence[T], size: int, length: Callable[[T], int], rng: random.Random) -> list[list[T]]:
    """One epoch's batches, in random order."""
    order = rng.sample(items, len(items))
    batches = []
    for start in range(0, len(order), size * _POOL):
        pool = sorted(order[start : start + size * _POOL], key=length)
        batches += [pool[at : at + size] for at in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches


def map_batches(
    function: Callable[[list[T]], Sequence[R]], items: Sequence[T], size: int, length: Callable[[T], int], label: str
) -> list[R]:
    """Apply `function` to batches sorted by length, and give its results in the order of `items`."""
    order = sorted(range(len(items)), key=lambda index: length(items[index]))
    results: dict[int, R] = {}
    for start in track(range(0, len(order), size), label):
        batch = order[start : start + size]
        results.update(zip(batch, function([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]
