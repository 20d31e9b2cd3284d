"""Choosing thresholds and calibrating scores on `tune`, for each number of steps in the same way."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bioglean.document import Document
from bioglean.models.refine.documents import Candidates, Thresholds, with_events
from bioglean.models.refine.extractor import candidates
from bioglean.models.refine.network import RefineNetwork
from bioglean.neural.runtime.calibration import Calibration, Judged, logit
from bioglean.scoring.counts import Counts
from bioglean.scoring.events import score_events

_BANDS = [step / 20 for step in range(2, 20)]
_GRID = [threshold for threshold in _BANDS if threshold <= 0.7]


class Tuned(NamedTuple):
    steps: int
    thresholds: Thresholds
    #: The event F1 at the threshold, averaged with that at its neighbours.
    f1: float
    calibration: Calibration


def tune(network: RefineNetwork, gold: Sequence[Document], steps: Sequence[int]) -> list[Tuned]:
    found = candidates(network, gold, steps, _GRID[0])
    return [_tune(step, found[step], gold, network.labels.modifiers) for step in steps]


def _tune(steps: int, found: Sequence[Candidates], gold: Sequence[Document], modifiers: Sequence[str]) -> Tuned:
    @cache
    def counts(events: float, modified: float = 0.5, task: int = 1) -> Counts:
        return score_events(gold, with_events(gold, found, Thresholds(events, modified), modifiers), task=task).total

    events, best = peak(lambda threshold: counts(threshold).f1)
    modified, _ = peak(lambda threshold: counts(events, threshold, 3).f1)
    return Tuned(steps, Thresholds(events, modified), best, calibrate(counts))


def calibrate(counts: Callable[[float], Counts]) -> Calibration:
    """From the scorer's counts at each threshold. The events between two thresholds stand at the middle."""
    totals = [*map(counts, _BANDS), Counts()]
    scores, right = [], []
    for low, (more, fewer) in zip(_BANDS, pairwise(totals), strict=True):
        band = [at < more.answer_match - fewer.answer_match for at in range(more.answer - fewer.answer)]
        scores += [low + 1 / 40] * len(band)
        right += band
    return Calibration.fit(Judged(logit(np.array(scores)), np.array(right, bool), totals[0].gold))


def peak(f1: Callable[[float], float]) -> tuple[float, float]:
    """The best threshold and its score, on a smoothed curve: `tune` is small, and its bumps are chance.

    Of equal thresholds, the middle one.
    """
    curve = np.convolve(np.pad(list(map(f1, _GRID)), 2, mode="edge"), [1, 2, 3, 2, 1], mode="valid") / 9
    best = np.flatnonzero(np.isclose(curve, curve.max()))
    return _GRID[best[len(best) // 2]], float(curve.max())
