"""The lowest floor: every candidate gets the training data's most frequent relation."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from bioglean.files import atomic_folder
from bioglean.models.relations.candidates import Pair, Schema
from bioglean.models.relations.data import TrainingData
from bioglean.neural.training.run import Run


class AlwaysPositive:
    def __init__(self, manifest: dict[str, Any]) -> None:
        schema = Schema.from_manifest(manifest)
        self.answer = np.eye(schema.classes)[schema.labels.index(manifest["answer"]) + 1]

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        return np.tile(self.answer, (len(pairs), 1))


def train_always_positive(data: TrainingData, run: Run, out: Path) -> None:
    counts = Counter(data.schema.labels[example.target - 1] for example in data.examples if example.target)
    answer = max(data.schema.labels, key=counts.__getitem__)
    with atomic_folder(out) as draft:
        data.describe_model(draft, "always-positive", answer=answer, settings={}, provenance=run.provenance)
