"""The grid search: its points, and the table of their scores on `tune`."""

import csv
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from bioglean.files import atomic, read_json, write_json
from bioglean.models.diffusion.settings import Grid
from bioglean.neural.manifest import read_manifest

_SHORT = {
    "encoder_learning_rate": "encoder",
    "learning_rate": "rate",
    "batch_size": "batch",
    "warmup_steps": "warmup",
    "weight_decay": "decay",
}


def grid_points(grid: Grid) -> dict[str, dict[str, float]]:
    """Every combination, named by its values, so that a wider grid leaves the finished points as they are."""
    axes = grid.model_dump()
    points = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    return {"_".join(f"{_SHORT[name]}{value}" for name, value in point.items()): point for point in points}


def record_trial(table: Path, out: Path) -> None:
    """Keep a trained table's settings and best score, so that its weights can go."""
    manifest = read_manifest(table)
    best = max(manifest["history"], key=lambda epoch: epoch["score"])
    point = {name: manifest["settings"]["training"][name] for name in _SHORT}
    write_json(out, {"table": manifest["kind"], **point, "epoch": best["epoch"], "tune_f1": round(best["score"], 2)})


def rank_trials(trials: Sequence[Path], out: Path) -> None:
    """One row a trial, each table's best first."""
    rows = sorted(map(read_json, trials), key=lambda row: (row["table"], -row["tune_f1"]))
    with atomic(out) as draft, draft.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
