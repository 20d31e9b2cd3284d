"""The lowest floor: every candidate gets the training data's most frequent relation."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from bioglean.files import atomic_folder
from bioglean.models.relations.candidates import Pair, Schema
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.extractor import Classifier
from bioglean.neural.training.run import Run


class AlwaysPositive(Classifier):
    def __init__(self, folder: Path, manifest: dict[str, Any], device: str) -> None:
        schema = Schema.from_manifest(manifest)
        self.answer = np.eye(schema.classes)[schema.labels.index(manifest["answer"]) + 1]

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        return np.tile(self.answer, (len(pairs), 1))


def train_always_positive(corpus: Path, selection: str, run: Run, out: Path) -> None:
    data = TrainingData.load(corpus, selection, run.fold)
    counts = Counter(data.schema.labels[example.target - 1] for example in data.examples if example.target)
    answer = max(data.schema.labels, key=counts.__getitem__)
    with atomic_folder(out) as draft:
        data.describe_model(draft, "always-positive", answer=answer, settings={}, provenance=run.provenance)
