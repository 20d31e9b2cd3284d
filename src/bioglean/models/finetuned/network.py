"""The BERT baselines: an encoder, fine-tuned with one tagged pair a pass."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.files import atomic_folder
from bioglean.models.relations.candidates import Pair, Schema
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.extractor import Classifier
from bioglean.models.relations.neural import BATCH_SIZE, probabilities, train_network
from bioglean.models.relations.settings import Neural
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.run import Run
from bioglean.neural.training.weights import load_weights, save_weights

_ENCODER = "encoder"


class PairEncoder(nn.Module):
    def __init__(self, encoder: Encoder, classes: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        self.classify = nn.Linear(encoder.width, classes)

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        """The logits, (B, classes), from the state at [CLS]."""
        summary = self.encoder([pair.tagged() for pair in pairs]).summary  # (B, width)
        return self.classify(self.dropout(summary))


class FinetunedClassifier(Classifier):
    def __init__(self, folder: Path, manifest: dict[str, Any], device: str) -> None:
        self.classes = Schema.from_manifest(manifest).classes
        self.batch_size = BATCH_SIZE
        self.network = PairEncoder(Encoder.from_description(folder / _ENCODER), self.classes)
        load_weights(self.network, folder, choose_device(device))

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        return probabilities(self.network, pairs, self.classes, self.batch_size)


def finetune(corpus: Path, selection: str, encoder: Path, settings: Neural, run: Run, out: Path) -> None:
    data = TrainingData.load(corpus, selection, run.fold)
    torch.manual_seed(run.seed)
    network = PairEncoder(Encoder.pretrained(encoder), data.schema.classes, settings.dropout)
    network.to(choose_device(run.device))
    trained = train_network(network, network, data, settings, run)
    with atomic_folder(out) as draft:
        save_weights(network, draft)
        network.encoder.describe(draft / _ENCODER)
        data.describe_model(draft, "finetuned", encoder=network.encoder.source, **trained)
