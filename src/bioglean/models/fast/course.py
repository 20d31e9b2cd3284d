"""What every training of `fast` does: fit the network, judge it, and write its folder."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from bioglean.document import NEGATION, Document
from bioglean.models.fast.examples import Example
from bioglean.models.fast.exported import PAIRS
from bioglean.models.fast.layout import Layout, views
from bioglean.models.fast.network import FastNetwork
from bioglean.neural.runtime.calibration import Judged
from bioglean.neural.runtime.export import export
from bioglean.neural.runtime.graphs import Feed
from bioglean.neural.slots.network import SlotReader
from bioglean.neural.slots.vocabulary import Slots
from bioglean.neural.training.batches import shuffled_batches
from bioglean.neural.training.device import as_in_training
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

#: The most of one sentence that a step draws, which bounds its memory.
PAIRS_A_STEP = 400


def teach(
    network: FastNetwork,
    draw: Callable[[random.Random], Sequence[Example]],
    score: Callable[[], float],
    settings: Training,
    run: Run,
) -> list[dict[str, float]]:
    """`draw` gives an epoch's examples."""

    def batches(_: int, rng: random.Random) -> list[list[Example]]:
        return shuffled_batches(draw(rng), settings.batch_size, lambda each: len(each.layout.slots.bags), rng)

    return fit(network, batches, partial(_loss, network), score, settings, run)


def judge(
    network: FastNetwork,
    examples: Sequence[Example],
    gold: Sequence[Document],
    adjusted: Callable[[Layout, np.ndarray], np.ndarray] = lambda _, logits: logits,
) -> Judged:
    """The network's logits for the labels that the examples know. Subtypes play no part."""
    with as_in_training(network, network.settings.training):
        found = network.predict([example.layout for example in examples])
    logits = np.concatenate([adjusted(each.layout, own) for each, own in zip(examples, found, strict=True)])
    related, known = np.concatenate([e.related for e in examples]), np.concatenate([e.known for e in examples])
    known[:, len(network.schema.labels) :] = False
    stated = ({(r.type, r.head, r.tail) for r in each.relations if NEGATION not in r.modifiers} for each in gold)
    return Judged(logits[known], related[known], sum(map(len, stated)))


def store(network: FastNetwork, sentences: Sequence[Slots], folder: Path, gate: SlotReader | None = None) -> None:
    """All but the manifest."""
    network.store(network.vocabulary, sentences, folder, gate)
    slots = np.tile(np.arange(7), (3, 1))
    states = np.zeros((9, network.project.out_features), np.float32)
    example: Feed = {"states": states, "slots": slots, "ends": slots[:, :2]}
    (folder / PAIRS).write_bytes(export(network.pairs, example).SerializeToString())


def _loss(network: FastNetwork, batch: Sequence[Example]) -> Tensor:
    drawn = [(example, torch.randperm(len(example.related))[:PAIRS_A_STEP].numpy()) for example in batch]
    logits = network.logits([example.layout for example in batch], [views(e.layout, part) for e, part in drawn])
    # The pairs of a list repeat one lesson, so a sentence counts by the square root of their number.
    weights = np.concatenate([example.known[part] * np.float32(len(part) ** -0.5) for example, part in drawn])
    targets, scale = network.tensors(np.concatenate([example.related[part] for example, part in drawn]), weights)
    return binary_cross_entropy_with_logits(logits, targets.float(), scale, reduction="sum") / len(batch)
