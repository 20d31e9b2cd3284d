"""Training `refine` on one corpus, on several, or on one more, and writing its folder."""

import logging
import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from bioglean.corpora.splits import load_split
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.models.refine.answers import Answer
from bioglean.models.refine.drafts import Feed
from bioglean.models.refine.exported import PAIRS, TABLE
from bioglean.models.refine.inheriting import with_labels
from bioglean.models.refine.lessons import Lesson, Source, drawn, learn_labels, make_lesson, mixed_sources
from bioglean.models.refine.loss import loss
from bioglean.models.refine.network import InTorch, OneTable, Pairs, RefineNetwork, load_network
from bioglean.models.refine.settings import ARCHITECTURE, Further, Joint, Network, Shape
from bioglean.models.refine.tuning import counter, tune
from bioglean.neural.manifest import read_manifest, write_manifest
from bioglean.neural.runtime.export import export, typical, write_rounded
from bioglean.neural.slots.network import SlotReader, pretrained
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.slots.vocabulary import Slots
from bioglean.neural.training.batches import shuffled_batches
from bioglean.neural.training.device import as_in_training, choose_device
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

log = logging.getLogger(__name__)
_USUAL = 0.3, 0.5  # the thresholds at which epochs are compared


def train_refine(corpus: Path, selection: str, encoder: Path | str, settings: Network, run: Run, out: Path) -> None:
    sources = [_source(corpus, selection, run)]
    network, source = _new(sources, encoder, settings, run)
    _teach(network, sources, settings, run, out, corpus, encoder=source, provenance=run.provenance)


def train_joint(
    corpora: list[Path], scored: list[str], encoder: Path | str, settings: Joint, run: Run, out: Path
) -> None:
    """One model of several corpora. It also learns from the dev set of each that it is not `scored` on."""
    splits = {folder.name: ["train"] if folder.name in scored else ["train", "dev"] for folder in corpora}
    sources = mixed_sources(corpora, splits, settings)
    network, source = _new(sources, encoder, settings, run)
    _teach(network, sources, settings, run, out, corpora[0], encoder=source, splits=splits, provenance=run.provenance)


def train_from_joint(
    corpus: Path, selection: str, corpora: list[Path], model: Path, settings: Further, run: Run, out: Path
) -> None:
    """Go on from a joint model with `corpus`, whose style becomes the first, and some of its earlier `corpora`."""
    manifest, own = read_manifest(model), _source(corpus, selection, run)
    others = mixed_sources([each for each in corpora if each.name != corpus.name], manifest["splits"], settings)
    sources = [own, *(source._replace(selection=[]) for source in others)]
    torch.manual_seed(run.seed)
    joint = load_network(model, manifest, load_vocabulary(model, manifest["encoder"]), "cpu")
    network = with_labels(joint, learn_labels(sources))
    _teach(
        network, sources, settings, run, out, corpus, encoder=manifest["encoder"], provenance=run.following(manifest)
    )


def _source(corpus: Path, selection: str, run: Run) -> Source:
    return Source(corpus.name, load_split(corpus, "train", run.fold), load_split(corpus, selection, run.fold))


def _new(sources: Sequence[Source], encoder: Path | str, sizes: Shape, run: Run) -> tuple[RefineNetwork, Any]:
    torch.manual_seed(run.seed)
    transformer, vocabulary, source = pretrained(encoder)
    shape = Shape(**sizes.model_dump(include=set(Shape.model_fields)))
    return RefineNetwork(transformer, vocabulary, learn_labels(sources), shape), source


def _teach(
    network: RefineNetwork,
    sources: Sequence[Source],
    settings: Network | Further,
    run: Run,
    out: Path,
    corpus: Path,
    **described: Any,
) -> None:
    """Keep the epoch with the best mean event F1 over the styles that have a selection split, and tune those."""
    lessons = [make_lesson(source, network.labels) for source in sources]
    answers = [answer for lesson in lessons for answer in lesson.answers]
    if not any(answer.roles for answer in answers):
        raise InputError(corpus, "no training event has an argument within its sentence")
    runner, training = InTorch(network.to(choose_device(run.device))), settings.training

    def batches(_: int, rng: random.Random) -> list[list[Answer]]:
        return shuffled_batches(list(drawn(lessons, rng)) or answers, training.batch_size, lambda a: len(a.frame), rng)

    def score() -> float:
        with as_in_training(network, training):
            counters = {name: counter(runner, own) for name, own in _by_style(lessons).items()}
        scores = {name: float(np.mean([counts(at).f1 for at in _USUAL])) for name, counts in counters.items()}
        log.info("event F1 on tune: %s", ", ".join(f"{name} {f1:.2f}" for name, f1 in scores.items()))
        return float(np.mean(list(scores.values())))

    history = fit(network, batches, partial(loss, network), score, training, run)
    sentences = [answer.rules.slots(answer.frame, network.vocabulary) for answer in typical(answers)]
    described |= {"settings": settings.model_dump(mode="json"), "history": history}
    write(network, lessons, sentences, training, out, **described)


def _by_style(lessons: Sequence[Lesson]) -> dict[str, list[Lesson]]:
    """Those that have a selection split."""
    tuned = [lesson for lesson in lessons if lesson.source.selection]
    return {first.rules.name: [each for each in tuned if each.rules.name == first.rules.name] for first in tuned}


def write(
    network: RefineNetwork,
    lessons: Sequence[Lesson],
    sentences: Sequence[Slots],
    training: Training,
    out: Path,
    gate: SlotReader | None = None,
    **described: Any,
) -> None:
    """Tune the network's styles, and write its folder. `sentences` are those of training."""
    with as_in_training(network, training):
        tuning = {name: tune(InTorch(network), own) for name, own in _by_style(lessons).items()}
    with atomic_folder(out) as draft:
        network.store(network.vocabulary, sentences, draft, gate)
        _export_table(network, draft)
        write_manifest(
            draft,
            "events",
            architecture=ARCHITECTURE,
            tuning=tuning,
            labels=network.labels.model_dump(),
            shape=network.shape.model_dump(),
            **described,
        )


def _export_table(network: RefineNetwork, folder: Path) -> None:
    """Each size in the examples differs, so that tracing takes none for another."""
    shape = network.shape
    places, states = np.tile(np.arange(5)[:, None], 2), np.zeros((9, 2 * shape.lstm + shape.cell), np.float32)
    table: Feed = {"states": states, "places": places, "types": np.zeros(5, np.int64), "rows": np.arange(3)}
    cells, sums = np.zeros((3, 5, shape.cell), np.float32), np.zeros((10, shape.cell), np.float32)
    pairs: Feed = {"cells": cells, "sums": sums, "places": places, "pairs": np.zeros((4, 3), np.int64)}
    write_rounded(export(OneTable(network.filling), table, outputs=5), folder / TABLE)
    (folder / PAIRS).write_bytes(export(Pairs(network.filling), pairs).SerializeToString())
