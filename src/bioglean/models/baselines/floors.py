"""Training either floor, by its name."""

from pathlib import Path
from typing import Any

from bioglean.models.baselines.always_positive import train_always_positive
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.settings import Svm
from bioglean.neural.training.run import Run


def train_floor(name: str, data: TrainingData, settings: dict[str, Any], run: Run, out: Path) -> None:
    if name == "svm":
        from bioglean.models.baselines.svm import (
            train_svm,  # scikit-learn takes longer to import than the other floor to run
        )

        train_svm(data, Svm(**settings), run, out)
    else:
        train_always_positive(data, run, out)
