"""`metrics.tsv`: one row for each scoring."""

from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path

import pandas as pd

from bioglean.files import atomic
from bioglean.report.records import Scoring, read_scorings

_KEYS = ["corpus", "model", "task", "split", "steps", "seed", "fold"]
MEASURES = ["precision", "recall", "f1"]


def metrics_table(scorings: Iterable[Scoring]) -> pd.DataFrame:
    rows = [attrgetter(*_KEYS)(scoring) + attrgetter(*MEASURES)(scoring.score.total) for scoring in scorings]
    return pd.DataFrame(rows, columns=_KEYS + MEASURES).astype({"steps": "Int64", "fold": "Int64"})


def write_metrics(records: Iterable[Path | str], path: Path) -> None:
    table = metrics_table(read_scorings(records))
    with atomic(path) as draft:
        table.to_csv(draft, sep="\t", index=False, float_format="%.2f", lineterminator="\n")
