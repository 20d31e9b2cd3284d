"""`metrics.tsv`: one row for each scoring."""

import csv
from collections.abc import Iterable
from pathlib import Path

from bioglean.files import atomic
from bioglean.report.records import read_scorings

COLUMNS = ("corpus", "model", "task", "split", "steps", "seed", "fold", "precision", "recall", "f1")


def write_metrics(records: Iterable[Path | str], path: Path) -> None:
    with atomic(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        table = csv.writer(stream, delimiter="\t", lineterminator="\n")
        table.writerow(COLUMNS)
        for s in read_scorings(records):
            total = s.score.total
            figures = [f"{value:.2f}" for value in (total.precision, total.recall, total.f1)]
            table.writerow([s.corpus, s.model, s.task, s.split, s.steps, s.seed, s.fold, *figures])
