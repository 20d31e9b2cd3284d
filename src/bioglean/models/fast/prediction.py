"""Logits from PyTorch, in batches of like length."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from bioglean.models.fast.layout import Layout, views
from bioglean.models.fast.network import FastNetwork
from bioglean.models.fast.settings import Network
from bioglean.models.relations.candidates import Schema
from bioglean.neural.slots.network import stored_transformer
from bioglean.neural.slots.vocabulary import Vocabulary
from bioglean.neural.training.batches import map_batches
from bioglean.neural.training.device import choose_device, half_precision
from bioglean.neural.training.weights import load_weights

_SENTENCES = 32


def load_network(folder: Path, manifest: dict[str, Any], vocabulary: Vocabulary, device: str) -> FastNetwork:
    schema, settings = Schema.from_manifest(manifest), Network(**manifest["settings"])
    network = FastNetwork(stored_transformer(folder), vocabulary, schema, settings)
    load_weights(network, folder, choose_device(device))
    return network


@torch.no_grad()
def predict(network: FastNetwork, layouts: Sequence[Layout], half: bool = False) -> list[np.ndarray]:
    """For each sentence, (its pairs, labels)."""

    def of_batch(batch: list[Layout]) -> list[np.ndarray]:
        with half_precision(network, half):
            logits = network.logits(batch, list(map(views, batch))).cpu().numpy()
        return np.split(logits, np.cumsum([len(layout.pairs) for layout in batch[:-1]], dtype=int))

    return map_batches(of_batch, layouts, _SENTENCES, lambda layout: len(layout.slots.bags), "sentences")
