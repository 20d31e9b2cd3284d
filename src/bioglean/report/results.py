"""A system's result: its scorings over seeds and folds, taken together."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, stdev

import numpy as np

from bioglean.errors import BiogleanError
from bioglean.report.bootstrap import PairedTest, interval, paired_test, resampled_f1
from bioglean.report.records import Scoring
from bioglean.report.settings import Report
from bioglean.scoring.counts import Counts

_SPLITS = ("tune", "dev", "test")  # the later, the further from training


@dataclass
class Result:
    corpus: str
    model: str
    task: str
    split: str
    steps: int | None
    scorings: list[Scoring]
    settings: Report

    @property
    def name(self) -> str:
        return self.model if self.steps is None else f"{self.model}, {self.steps} step{'s' * (self.steps != 1)}"

    @property
    def seeds(self) -> list[int]:
        return sorted({scoring.seed for scoring in self.scorings})

    @property
    def precision(self) -> float:
        return self.mean(lambda scoring: scoring.score.total.precision)

    @property
    def recall(self) -> float:
        return self.mean(lambda scoring: scoring.score.total.recall)

    @property
    def f1(self) -> float:
        return self.mean(lambda scoring: scoring.score.total.f1)

    @property
    def spread(self) -> float | None:
        """The sample standard deviation of F1 over seeds, each seed's being the mean over folds."""
        by_seed = [fmean(s.score.total.f1 for s in self.scorings if s.seed == seed) for seed in self.seeds]
        return stdev(by_seed) if len(by_seed) > 1 else None

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self._resampled, self.settings.confidence)

    @cached_property
    def folds(self) -> list[list[Scoring]]:
        """The scorings of each fold, one for each seed. Without cross-validation there is one fold."""
        folds = sorted({scoring.fold for scoring in self.scorings}, key=lambda fold: fold or 0)
        return [[scoring for scoring in self.scorings if scoring.fold == fold] for fold in folds]

    @property
    def types(self) -> list[str]:
        return sorted({name for scoring in self.scorings for name in scoring.score.by_type})

    def mean(self, figure: Callable[[Scoring], float]) -> float:
        """A figure's mean over seeds and folds."""
        return fmean(fmean(map(figure, fold)) for fold in self.folds)

    def of_type(self, name: str) -> list[Counts]:
        """One type's counts in each run."""
        return [scoring.score.by_type.get(name, Counts()) for scoring in self.scorings]

    def against(self, baseline: "Result") -> PairedTest:
        if self._documents != baseline._documents:
            raise BiogleanError(f"{self.corpus}: {self.name} and {baseline.name} were scored on different documents")
        return paired_test(self._resampled, baseline._resampled, self.settings.confidence)

    @cached_property
    def _documents(self) -> list[list[str]]:
        return [sorted(fold[0].score.by_document) for fold in self.folds]

    @cached_property
    def _resampled(self) -> np.ndarray:
        counts = [
            np.array([[_row(scoring.score.by_document[name]) for name in names] for scoring in fold], dtype=float)
            for fold, names in zip(self.folds, self._documents, strict=True)
        ]
        return resampled_f1(counts, self.settings.bootstrap_samples, self.settings.seed)


def gather(scorings: Iterable[Scoring], settings: Report) -> list[Result]:
    """Each system's result on its corpus's reported split: the test set where that has gold, else the dev set."""
    groups: dict[tuple[str, str, str, str, int | None], list[Scoring]] = defaultdict(list)
    for s in scorings:
        groups[s.corpus, s.model, s.task, s.split, s.steps].append(s)
    results = [Result(*key, group, settings) for key, group in groups.items()]
    reported = {result.corpus: result.split for result in sorted(results, key=lambda r: _SPLITS.index(r.split))}
    return [result for result in results if result.split == reported[result.corpus]]


def _row(counts: Counts) -> tuple[int, int, int, int]:
    return counts.gold, counts.gold_match, counts.answer, counts.answer_match
