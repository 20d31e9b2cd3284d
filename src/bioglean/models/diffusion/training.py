"""Training the two tables. Each has its own encoder, so they train side by side."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

from bioglean.corpora.splits import load_split
from bioglean.errors import InputError
from bioglean.models.diffusion.argument_table import ArgumentTable
from bioglean.models.diffusion.batching import predict_in_batches, training_batches
from bioglean.models.diffusion.settings import Arguments, Table, Triggers
from bioglean.models.diffusion.storage import save_table
from bioglean.models.diffusion.trigger_table import TriggerTable
from bioglean.models.events.building import build_documents, trigger_documents
from bioglean.models.events.frames import Frame, make_frames
from bioglean.models.events.schema import Schema
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.scoring.events import score_events
from bioglean.scoring.triggers import score_triggers

_BATCH = 32


class _Data:
    """A corpus's training and tuning frames. The schema comes from the training split alone."""

    def __init__(self, corpus: Path, selection: str, fold: int | None, mask_entities: bool) -> None:
        documents, self.gold = load_split(corpus, "train", fold), load_split(corpus, selection, fold)
        self.schema = Schema.learn(documents)
        self.train = make_frames(documents, self.schema, mask_entities)
        self.tune = make_frames(self.gold, self.schema, mask_entities)
        if not any(frame.links for frame in self.train):
            raise InputError(corpus, "no training event has an argument within its sentence")


def train_triggers(
    corpus: Path,
    selection: str,
    encoder: Path,
    settings: Triggers,
    mask_entities: bool,
    single_label: bool,
    run: Run,
    out: Path,
) -> None:
    """Keep the epoch with the best one-step trigger F1 on `selection`."""
    data = _Data(corpus, selection, run.fold, mask_entities)
    torch.manual_seed(run.seed)
    table = TriggerTable(Encoder.pretrained(encoder), data.schema, settings, single_label)

    def score() -> float:
        found = predict_in_batches(lambda batch: table.predict(batch, 1, 0.5), data.tune, _BATCH, "tuning")
        return score_triggers(data.gold, trigger_documents(data.gold, found)).total.f1

    record = _fit(table, data.train, score, settings, run)
    save_table(table, out, "trigger-table", mask_entities=mask_entities, single_label=single_label, **record)


def train_arguments(
    corpus: Path, selection: str, encoder: Path, settings: Arguments, mask_entities: bool, run: Run, out: Path
) -> None:
    """Train on gold triggers, and keep the epoch with the best one-step event F1 on `selection`, given its own."""
    data = _Data(corpus, selection, run.fold, mask_entities)
    tune = [frame for frame in data.tune if frame.has_triggers]
    torch.manual_seed(run.seed)
    table = ArgumentTable(Encoder.pretrained(encoder), data.schema, settings)

    def score() -> float:
        found = predict_in_batches(lambda batch: table.predict(batch, 1), tune, _BATCH, "tuning")
        return score_events(data.gold, build_documents(data.gold, found, data.schema)).total.f1

    record = _fit(table, [frame for frame in data.train if frame.has_triggers], score, settings, run)
    save_table(table, out, "argument-table", mask_entities=mask_entities, **record)


def _fit(
    table: TriggerTable | ArgumentTable, frames: Sequence[Frame], score: Callable[[], float], settings: Table, run: Run
) -> dict[str, Any]:
    table.to(choose_device(run.device))
    size = settings.training.batch_size
    history = fit(table, lambda _, rng: training_batches(frames, size, rng), table.loss, score, settings.training, run)
    return {"settings": settings.model_dump(mode="json"), "history": history, "provenance": run.provenance}
