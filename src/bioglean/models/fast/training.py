"""Training `fast`, calibrating it, and writing its folder."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from bioglean.corpora.splits import load_split
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.models.fast.exported import PAIRS
from bioglean.models.fast.layout import Layout, lay_out, views
from bioglean.models.fast.network import FastNetwork, load_network
from bioglean.models.fast.settings import Network
from bioglean.models.relations.candidates import Schema
from bioglean.models.relations.data import TrainingData
from bioglean.neural.manifest import read_manifest, write_manifest
from bioglean.neural.runtime.calibration import Calibration, Judged
from bioglean.neural.runtime.export import export
from bioglean.neural.runtime.quantise import Feed
from bioglean.neural.slots.network import pretrained
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.slots.vocabulary import Vocabulary
from bioglean.neural.training.batches import shuffled_batches
from bioglean.neural.training.device import as_in_training, choose_device
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

_PAIRS = 400  # the most of one sentence that a step draws, which bounds its memory


class Example(NamedTuple):
    layout: Layout
    related: np.ndarray  # (P, labels)


def examples_of(documents: Sequence[Document], schema: Schema, vocabulary: Vocabulary) -> list[Example]:
    examples = []
    for layout in lay_out(documents, schema, vocabulary):
        places = {entity.id: place for place, entity in enumerate(layout.mentions)}
        related = np.zeros((len(places), len(places), len(schema.labels)), bool)
        for relation in documents[layout.document].relations:
            if relation.head in places and relation.tail in places and relation.type in schema.labels:
                related[places[relation.head], places[relation.tail], schema.labels.index(relation.type)] = True
        examples.append(Example(layout, related[layout.pairs[:, 0], layout.pairs[:, 1]]))
    return examples


def train_fast(corpus: Path, selection: str, encoder: Path | str, settings: Network, run: Run, out: Path) -> None:
    """Keep the epoch with the best F1 on the split `selection`, and calibrate it there."""
    train = load_split(corpus, "train", run.fold)
    data = TrainingData.of(train, load_split(corpus, selection, run.fold), corpus)
    torch.manual_seed(run.seed)
    transformer, vocabulary, source = pretrained(encoder)
    network = FastNetwork(transformer, vocabulary, data.schema, settings).to(choose_device(run.device))
    held = examples_of(data.selection, data.schema, vocabulary)
    gold = sum(len({(r.type, r.head, r.tail) for r in document.relations}) for document in data.selection)
    if not held:
        raise InputError(corpus, f"no sentence of the split {selection} has a candidate pair")

    def judge() -> Judged:
        with as_in_training(network, settings.training):
            logits = network.predict([example.layout for example in held])
        return Judged(np.concatenate(logits).ravel(), np.concatenate([e.related for e in held]).ravel(), gold)

    examples = examples_of(train, data.schema, vocabulary)
    history = _fit(network, examples, lambda: judge().best_f1, settings.training, run)
    described = {"settings": settings.model_dump(mode="json"), "encoder": source, **Calibration.fit(judge()).fields}
    with atomic_folder(out) as draft:
        _store(network, examples, draft)
        data.describe_model(draft, "fast", **described, history=history, provenance=run.provenance)


def train_further(corpus: Path, selection: str, model: Path, settings: Training, run: Run, out: Path) -> None:
    """Go on from `model`, with the split `selection` added to the training data.

    No data is left to choose anything on. So the last epoch is kept, with the calibration and threshold of `model`.
    """
    manifest = read_manifest(model)
    network = load_network(model, manifest, load_vocabulary(model, manifest["encoder"]), run.device)
    documents = load_split(corpus, "train", run.fold) + load_split(corpus, selection, run.fold)
    examples = examples_of(documents, Schema.from_manifest(manifest), network.vocabulary)
    _fit(network, examples, lambda: 0, settings, run)
    provenance = {**run.provenance, "encoders": manifest["provenance"].get("encoders"), "first": manifest["provenance"]}
    with atomic_folder(out) as draft:
        _store(network, examples, draft)
        manifest.update(history=[], provenance=provenance)
        write_manifest(draft, **manifest)


def _store(network: FastNetwork, examples: Sequence[Example], folder: Path) -> None:
    network.store(network.vocabulary, [example.layout.slots for example in examples], folder)
    slots = np.tile(np.arange(7), (3, 1))
    states = np.zeros((9, network.project.out_features), np.float32)
    example: Feed = {"states": states, "slots": slots, "ends": slots[:, :2]}
    (folder / PAIRS).write_bytes(export(network.pairs, example).SerializeToString())


def _fit(
    network: FastNetwork, examples: Sequence[Example], score: Callable[[], float], settings: Training, run: Run
) -> list[dict[str, float]]:
    def length(example: Example) -> int:
        return len(example.layout.slots.bags)

    return fit(
        network,
        lambda _, rng: shuffled_batches(examples, settings.batch_size, length, rng),
        partial(_loss, network),
        score,
        settings,
        run,
    )


def _loss(network: FastNetwork, batch: Sequence[Example]) -> Tensor:
    drawn = [(example, torch.randperm(len(example.related))[:_PAIRS].numpy()) for example in batch]
    logits = network.logits([example.layout for example in batch], [views(e.layout, part) for e, part in drawn])
    # The pairs of a list repeat one lesson, so a sentence counts by the square root of their number.
    weights = np.concatenate([np.full((len(part), 1), len(part) ** -0.5, np.float32) for _, part in drawn])
    targets, scale = network.tensors(np.concatenate([example.related[part] for example, part in drawn]), weights)
    return binary_cross_entropy_with_logits(logits, targets.float(), scale, reduction="sum") / len(batch)
