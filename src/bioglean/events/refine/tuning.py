"""Choosing thresholds on `tune`, for each number of steps in the same way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bioglean.document import Document
from bioglean.events.refine.documents import Candidates, Thresholds, with_events
from bioglean.events.refine.extractor import candidates
from bioglean.events.refine.network import RefineNetwork
from bioglean.scoring.events import score_events

_GRID = [step / 20 for step in range(2, 15)]


class Tuned(NamedTuple):
    steps: int
    thresholds: Thresholds
    #: The event F1 at the threshold, averaged with that at its neighbours.
    f1: float


def tune(network: RefineNetwork, gold: Sequence[Document], steps: Sequence[int]) -> list[Tuned]:
    found = candidates(network, gold, steps, _GRID[0])
    return [_tune(step, found[step], gold, network.labels.modifiers) for step in steps]


def _tune(steps: int, found: Sequence[Candidates], gold: Sequence[Document], modifiers: Sequence[str]) -> Tuned:
    def f1(task: int, thresholds: Thresholds) -> float:
        return score_events(gold, with_events(gold, found, thresholds, modifiers), task=task).total.f1

    events, best = peak(lambda threshold: f1(1, Thresholds(threshold, 0.5)))
    return Tuned(steps, Thresholds(events, peak(lambda threshold: f1(3, Thresholds(events, threshold)))[0]), best)


def peak(f1: Callable[[float], float]) -> tuple[float, float]:
    """The best threshold and its score, on a smoothed curve: `tune` is small, and its bumps are chance.

    Of equal thresholds, the middle one.
    """
    curve = np.convolve(np.pad(list(map(f1, _GRID)), 2, mode="edge"), [1, 2, 3, 2, 1], mode="valid") / 9
    best = np.flatnonzero(np.isclose(curve, curve.max()))
    return _GRID[best[len(best) // 2]], float(curve.max())
