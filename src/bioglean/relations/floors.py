"""Training either floor, by its name."""

from pathlib import Path
from typing import Any

from bioglean.relations.always_positive import train_always_positive
from bioglean.relations.data import TrainingData
from bioglean.relations.settings import Svm
from bioglean.training.run import Run


def train_floor(name: str, data: TrainingData, settings: dict[str, Any], run: Run, out: Path) -> None:
    if name == "svm":
        from bioglean.relations.svm import train_svm  # scikit-learn takes longer to import than the other floor to run

        train_svm(data, Svm(**settings), run, out)
    else:
        train_always_positive(data, run, out)
