"""Training, storing and running a network that gives each pair its logits."""

import logging
import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.models.relations.candidates import Pair
from bioglean.models.relations.data import Example, TrainingData
from bioglean.models.relations.settings import Neural
from bioglean.neural.training.batches import map_batches, shuffled_batches
from bioglean.neural.training.device import full_precision
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run

#: A batch of pairs to (B, classes).
Logits = Callable[[list[Pair]], Tensor]
BATCH_SIZE = 64
log = logging.getLogger(__name__)


def train_network(network: nn.Module, logits: Logits, data: TrainingData, settings: Neural, run: Run) -> dict[str, Any]:
    """Train `network`, which `logits` calls. Returns its threshold, settings, provenance and history."""

    def batches(epoch: int, rng: random.Random) -> list[list[Example]]:
        examples = data.draw(settings.negatives, rng)
        return shuffled_batches(examples, settings.training.batch_size, lambda example: len(example.pair.words), rng)

    def loss(batch: list[Example]) -> Tensor:
        scores = logits([example.pair for example in batch]).float()
        targets = torch.tensor([example.target for example in batch], device=scores.device)
        return nn.functional.cross_entropy(scores, targets)

    def assess() -> tuple[float, float | None]:
        """F1 on the selection split, and the threshold that gives it."""
        found = probabilities(logits, data.selection_pairs, data.schema.classes)
        threshold = data.best_threshold(found) if settings.decision == "threshold" else None
        return data.f1(found, threshold), threshold

    history = fit(network, batches, loss, lambda: assess()[0], settings.training, run)
    threshold = None
    if settings.decision == "threshold":
        f1, threshold = assess()
        log.info("threshold %.2f: F1 %.2f on the selection split", threshold, f1)
    described = settings.model_dump(mode="json")
    return {"threshold": threshold, "settings": described, "provenance": run.provenance, "history": history}


@torch.no_grad()
def probabilities(logits: Logits, pairs: Sequence[Pair], classes: int, batch_size: int = BATCH_SIZE) -> np.ndarray:
    """(pairs, classes), in the order of `pairs`."""
    with full_precision():
        rows = map_batches(
            lambda batch: logits(batch).softmax(-1).tolist(), pairs, batch_size, lambda pair: len(pair.words), "pairs"
        )
    return np.array(rows).reshape(len(pairs), classes)
