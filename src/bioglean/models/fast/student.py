"""A smaller `fast`, which learns from a trained one's answers on its corpora and on the literature."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from bioglean.corpora.lessons import load_lesson
from bioglean.corpora.splits import load_split
from bioglean.models.component import Load
from bioglean.models.fast.course import PAIRS_A_STEP
from bioglean.models.fast.drugprot import Course, dev_parts
from bioglean.models.fast.examples import Example, with_joined
from bioglean.models.fast.exported import Exported
from bioglean.models.fast.layout import Layout, lay_out, views
from bioglean.models.fast.network import FastNetwork, load_network
from bioglean.models.literature import tagged_literature
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import sigmoid
from bioglean.neural.runtime.session import in_threads
from bioglean.neural.slots.distilling import Shown, distil, like
from bioglean.neural.slots.gate import train_gate
from bioglean.neural.slots.settings import Student
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.training.run import Run

_SUBTYPES = 0.2  # the weight of a related pair's subtypes, beside its labels
#: In the last epoch: sentences of which the short ones are joined, sentences as they are, and its share of the rates.
_JOINED, _PLAIN, _GENTLE = 10_000, 5_000, 0.25


def train_student(
    corpus: Path,
    drugprot: Path,
    tagger: Path,
    model: Path,
    literature: Path,
    settings: Student,
    load: Load,
    run: Run,
    out: Path,
) -> None:
    """`model` is the teacher, from `train_second`. The same part of the dev set stays out, for the calibration."""
    manifest, finder = read_manifest(model), load(tagger)
    teacher = load_network(model, manifest, load_vocabulary(model, manifest["encoder"]), run.device)
    learnt, held = dev_parts(load_split(corpus, "dev"), tagger)
    parts = chain([load_lesson(drugprot).train, learnt], tagged_literature(literature, settings.characters, finder))
    shown = list(show(teacher, model, (lay_out(each, teacher.schema, teacher.vocabulary) for each in parts)))
    student, history = distil(teacher, teacher.vocabulary, shown, _answers, settings, run)
    student = _with_clauses(student, model, shown, settings, run)
    gate = train_gate(teacher.vocabulary, shown, [student.marks.num_embeddings], settings.gate, run)
    manifest |= {"student": settings.model_dump(mode="json"), "history": history, "provenance": run.following(manifest)}
    Course(student, finder).write([each.slots for each in shown], held, held, manifest, out, gate)


def _with_clauses(student: FastNetwork, model: Path, shown: list[Shown], settings: Student, run: Run) -> FastNetwork:
    """A last, short epoch has sentences joined in twos. Real ones teach too seldom that two clauses stand apart."""
    rng = random.Random(run.seed)
    drawn = rng.sample(shown, min(len(shown), _JOINED + _PLAIN))
    layouts = (each.rest[0] for each in drawn[:_JOINED])
    examples = [Example(layout, none := np.zeros((len(layout.pairs), 0), bool), none) for layout in layouts]
    joined = [each.layout for each in with_joined(examples, 1, student.schema, student.vocabulary, rng)]
    rates = {key: getattr(settings.training, key) * _GENTLE for key in ("learning_rate", "encoder_learning_rate")}
    brief = settings.model_copy(update={"training": settings.training.model_copy(update={"epochs": 1, **rates})})
    mixed = [*show(student, model, [joined]), *drawn[-_PLAIN:]]
    return distil(student, student.vocabulary, mixed, _answers, brief, run.stage("clauses"))[0]


def show(network: FastNetwork, model: Path, parts: Iterable[Sequence[Layout]]) -> Iterator[Shown]:
    """As the export in `model` reads them. A mention's chance is that of its likeliest relation."""
    exported, labels = Exported(model, network.vocabulary), len(network.schema.labels)

    def shown(layout: Layout) -> Shown:
        logits = exported.pairs(layout, states := exported.reader.read(layout.slots))
        chances = np.zeros(len(states), np.float32)
        np.maximum.at(chances, layout.at[layout.pairs], sigmoid(logits[:, :labels].max(1, keepdims=True)))
        return Shown(layout.slots, states.astype(np.float16), chances, (layout, logits))

    for layouts in parts:
        yield from in_threads(shown, layouts)


def _answers(student: FastNetwork, batch: Sequence[Shown], states: Tensor, _: Tensor) -> Tensor:
    """As in `course`, a sentence counts by the square root of the number of its pairs."""
    labels, layouts = len(student.schema.labels), [each.rest[0] for each in batch]
    parts = [torch.randperm(len(layout.pairs))[:PAIRS_A_STEP].numpy() for layout in layouts]
    wanted = np.concatenate([each.rest[1][part] for each, part in zip(batch, parts, strict=True)])
    weights = np.concatenate([np.full((len(part), wanted.shape[1]), len(part) ** -0.5, np.float32) for part in parts])
    weights[:, labels:] *= _SUBTYPES * sigmoid(wanted[:, :labels].max(1, keepdims=True))
    return like(student.paired(states, layouts, list(map(views, layouts, parts))), *student.tensors(wanted, weights))
