"""Percentile intervals and paired tests for F1, from resampling documents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_SAMPLES_AT_ONCE = 500  # bounds the memory


class PairedTest(NamedTuple):
    """The interval of a difference in F1, and the two-sided p-value for there being none."""

    low: float
    high: float
    p: float


def resampled_f1(folds: Sequence[np.ndarray], samples: int, seed: int) -> np.ndarray:
    """F1, as the mean over seeds and folds, for each resampling of the documents.

    A fold is shaped (seed, document, 4), the last axis being gold, gold_match, answer and answer_match. Documents are
    drawn within their fold. The draws depend only on `seed` and the folds' sizes, so that every training seed, and
    every system scored on the same documents, sees the same ones.
    """
    rng = np.random.default_rng(seed)
    sizes = [min(_SAMPLES_AT_ONCE, samples - done) for done in range(0, samples, _SAMPLES_AT_ONCE)]
    by_fold = []
    for counts in folds:
        totals = [_times_drawn(rng, size, counts.shape[1]) @ counts for size in sizes]  # (seed, sample, 4)
        by_fold.append(_f1(np.concatenate(totals, axis=1)).mean(axis=0))
    return np.mean(by_fold, axis=0)


def interval(values: np.ndarray, confidence: float) -> tuple[float, float]:
    low, high = np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)


def paired_test(system: np.ndarray, baseline: np.ndarray, confidence: float) -> PairedTest:
    """Compare two results of `resampled_f1` that share their draws."""
    differences = np.round(system - baseline, 9)  # so that rounding error cannot break a tie
    rarer_side = min(np.sum(differences <= 0), np.sum(differences >= 0))
    p = min(2 * (int(rarer_side) + 1) / (len(differences) + 1), 1.0)
    return PairedTest(*interval(differences, confidence), p)


def _times_drawn(rng: np.random.Generator, samples: int, documents: int) -> np.ndarray:
    """How often each sample holds each document, shaped (sample, document)."""
    cells = rng.integers(documents, size=(samples, documents)) + documents * np.arange(samples)[:, None]
    return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape).astype(float)


def _f1(totals: np.ndarray) -> np.ndarray:
    gold, gold_match, answer, answer_match = np.moveaxis(totals, -1, 0)
    precision, recall = _ratio(answer_match, answer), _ratio(gold_match, gold)
    return 100 * _ratio(2 * precision * recall, precision + recall)


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)
