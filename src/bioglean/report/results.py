"""The table of results: each model's scorings, taken together over seeds and folds."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import pandas as pd

from bioglean.report import papers
from bioglean.report.bootstrap import interval, resampled_f1
from bioglean.report.metrics import MEASURES, metrics_table
from bioglean.report.records import Scoring
from bioglean.report.settings import Report

_FROM_TRAINING = {"tune": 1, "dev": 2, "test": 3}
_COUNTS = attrgetter("gold", "gold_match", "answer", "answer_match")


class Result(NamedTuple):
    """A row of the table. `steps` is 0 for a model that has none, and a figure that is not known is NaN."""

    corpus: str
    model: str
    task: str
    split: str
    steps: int
    name: str
    #: Means over seeds and folds.
    precision: float
    recall: float
    f1: float
    violations: float
    #: The sample standard deviation of F1 over seeds, each seed's being the mean over folds.
    spread: float
    seeds: int
    #: As in `test split, mean of 10 folds and 5 seeds`.
    basis: str
    #: The paper's system that the model is, or stands in for, and its F1.
    system: str
    quoted: float
    #: The ids in each fold, F1 on each resampling of them, and the interval of that.
    documents: list[list[str]]
    resampled: np.ndarray
    interval: tuple[float, float]
    scorings: list[Scoring]


def gather(scorings: Sequence[Scoring], settings: Report) -> pd.DataFrame:
    """Each model's result on its corpus's reported split: the test set where that has gold, else the dev set."""
    runs = metrics_table(scorings).fillna(0).assign(scoring=scorings)
    runs["violations"] = np.array([scoring.violations for scoring in scorings], dtype=float)
    distance = runs.split.map(_FROM_TRAINING).fillna(0)
    reported = runs[distance == distance.groupby(runs.corpus).transform("max")]
    groups = reported.groupby(["corpus", "model", "task", "steps"])
    return pd.DataFrame([_result(group, settings) for _, group in groups], columns=Result._fields)


def rows(results: pd.DataFrame) -> list[Result]:
    return [Result(*row) for row in results.itertuples(index=False)]


def _result(runs: pd.DataFrame, settings: Report) -> Result:
    first, seeds = runs.scoring.iloc[0], runs.seed.nunique()
    steps, system = first.steps or 0, papers.STAND_INS.get(first.model, first.model)
    folds = [[scoring.score.by_document for scoring in fold.scoring] for _, fold in runs.groupby("fold")]
    documents = [sorted(fold[0]) for fold in folds]
    counts = [
        np.array([[_COUNTS(run[name]) for name in names] for run in fold], dtype=float)
        for fold, names in zip(folds, documents, strict=True)
    ]
    resampled = resampled_f1(counts, settings.bootstrap_samples, settings.seed)
    several = " and ".join(f"{count} {name}" for name, count in [("folds", len(folds)), ("seeds", seeds)] if count > 1)
    return Result(
        *(first.corpus, first.model, first.task, first.split, steps),
        name=f"{first.model}, {steps} step{'s' * (steps != 1)}" if steps else first.model,
        **runs.groupby("fold")[[*MEASURES, "violations"]].mean().mean(),
        spread=runs.groupby("seed").f1.mean().std(),
        seeds=seeds,
        basis=f"{first.split} split, " + (f"mean of {several}" if several else "one run"),
        system=system,
        quoted=papers.scores(first.corpus, first.task).f1.get((system, steps), np.nan),
        documents=documents,
        resampled=resampled,
        interval=interval(resampled, settings.confidence),
        scorings=list(runs.scoring),
    )
