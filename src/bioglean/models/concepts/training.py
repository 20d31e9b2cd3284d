"""Training `concepts`, calibrating it by cross-validation, and writing its folder."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot, pad

from bioglean.corpora.lessons import load_lesson
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.formats.entity_types import common_type
from bioglean.models.component import Component, Load
from bioglean.models.concepts.cues import CLASSES
from bioglean.models.concepts.examples import Example, Lesson, examples_of, joined
from bioglean.models.concepts.extractor import NETWORKS
from bioglean.models.concepts.network import ConceptNetwork, Ensemble
from bioglean.models.concepts.reading import Reader
from bioglean.models.concepts.settings import Concepts
from bioglean.models.concepts.styles import Style
from bioglean.neural.manifest import write_manifest
from bioglean.neural.runtime.calibration import Calibration, Judged, logit
from bioglean.neural.runtime.export import export
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run

#: An epoch repeats a smaller corpus up to about this many documents.
_EPOCH = 200
#: In a batch's loss, a sum over its pairs.
_PAIR = 0.01


def train_concepts(
    corpora: list[Path], settings: Concepts, run: Run, out: Path, load: Load, sentences: Path | None = None
) -> None:
    """Learn from the training and selection splits. `sentences` is the model whose findings it is to read."""
    lessons = [load_lesson(folder, run.fold) for folder in corpora]
    documents = [[*lesson.train, *lesson.selection] for lesson in lessons]
    styles = [Style.learn(lesson.name, own) for lesson, own in zip(lessons, documents, strict=True)]
    finder, reader = load(sentences) if sentences else None, Reader(styles, CLASSES)
    examples, priors = examples_of([_with_findings(own, finder) for own in documents], reader, run.seed)
    for at, folder in enumerate(corpora):
        if not any(example.whole.classes.any() for example in examples if example.style == at):
            raise InputError(folder, "no training document relates two ids that its mentions have")
    names = sorted({example.id for example in examples})  # two corpora may hold one abstract
    if len(names) < settings.members:
        raise InputError(corpora[0], f"{settings.members} members need as many documents with two concepts each")
    random.Random(run.seed).shuffle(names)
    members, histories, answered = [], [], []
    for at in range(settings.members):
        left_out = set(names[at :: settings.members])
        held, rest = ([each for each in examples if (each.id in left_out) == side] for side in (True, False))
        member, history = _member(rest, held, settings, replace(run.stage(str(at + 1)), seed=run.seed * 1000 + at))
        members.append(member)
        histories.append(history)
        answered += _answered(member, held)
    described = [
        _described(style, [each for each in answered if each[0].style == at]) for at, style in enumerate(styles)
    ]
    feed = max((example.whole.feed for example in examples), key=lambda feed: len(feed.owners))
    with atomic_folder(out) as draft:
        (draft / NETWORKS).write_bytes(export(Ensemble(members), feed._asdict()).SerializeToString())
        priors.save(draft)
        fields = {"labels": reader.labels, "styles": described, "settings": settings.model_dump(mode="json")}
        write_manifest(
            draft,
            "concepts",
            method="concepts",
            **fields,
            cues=CLASSES,
            history=histories[0],
            provenance=run.provenance,
        )


def _described(style: Style, answered: Sequence[tuple[Example, np.ndarray]]) -> dict[str, Any]:
    """Its threshold gives the best sum of two F1s, of pairs and of pairs with their labels."""
    judged = _judged(answered)
    related = np.concatenate([example.whole.classes > 0 for example, _ in answered])
    hits = np.cumsum((judged.right.astype(int) + related)[judged.order])
    last = judged.order[np.argmax(hits / (judged.gold + np.arange(1, len(hits) + 1)))]
    calibration = Calibration.fit(judged)
    # On a corpus that it has learnt by heart, the last that is kept scores nearly 1.
    threshold = min(float(calibration.scores(judged.logits)[last]), 0.5)
    return {
        "name": style.name,
        "marks": [[*pair, labels] for pair, labels in style.marks.items()],
        "documents": len(answered),
        "cross_validated_f1": round(judged.best_f1, 2),
        **calibration._replace(threshold=threshold).fields,
    }


def _with_findings(documents: Sequence[Document], finder: Component | None) -> list[Document]:
    """The sentence model sees the entities of its own types, in the documents that have each of them."""
    done = [replace(document, relations=()) for document in documents]
    names, shown = {common_type(name): name for name in (finder.entity_types if finder else ())}, {}
    for at, document in enumerate(done):
        own = tuple(replace(e, type=names[kind]) for e in document.entities if (kind := common_type(e.type)) in names)
        if len({entity.type for entity in own}) == len(names):
            shown[at] = replace(document, entities=own)
    for at, found in zip(shown, finder.extract(list(shown.values())) if finder else (), strict=False):
        done[at] = replace(done[at], relations=found.relations)
    return done


def _member(
    examples: Sequence[Example], held: Sequence[Example], settings: Concepts, run: Run
) -> tuple[ConceptNetwork, list[dict[str, float]]]:
    torch.manual_seed(run.seed)
    (wording, _, standing, _), *_, marked = examples[0].whole
    network = ConceptNetwork(wording.shape[1], standing.shape[1], marked.shape[1], settings)
    lessons, size = [each.shown for each in examples] * math.ceil(_EPOCH / len(examples)), settings.training.batch_size

    def batches(_: int, rng: random.Random) -> list[list[Lesson]]:
        order = rng.sample(lessons, len(lessons))
        return [order[at : at + size] for at in range(0, len(order), size)]

    def score() -> float:
        return _judged(_answered(network, held)).best_f1

    return network, fit(network, batches, lambda batch: _loss(network, joined(batch)), score, settings.training, run)


def _loss(network: ConceptNetwork, lesson: Lesson) -> Tensor:
    """Wording alone must answer too, so that the links' logits tell which sentences are the evidence."""
    feed, (classes, directions, marked) = list(map(torch.from_numpy, lesson.feed)), map(torch.from_numpy, lesson[1:])
    labels, sides, worded, _ = network(*feed)
    # An unrelated pair may yet have any label that its corpus does not mark.
    wrong = ~(one_hot(classes, labels.shape[1] + 1).bool() | ((classes == 0)[:, None] & pad(~marked, (1, 0))))
    whole, alone = (-pad(z, (1, 0)).log_softmax(1).masked_fill(wrong, -1e4).logsumexp(1) for z in (labels, worded))
    linked = torch.bincount(feed[1], minlength=len(classes)) > 0
    directed = cross_entropy(sides, directions, reduction="none") * (classes > 0)
    return _PAIR * (whole + (alone * linked + directed) / 2).sum()


@torch.no_grad()
def _answered(network: ConceptNetwork, examples: Sequence[Example]) -> list[tuple[Example, np.ndarray]]:
    """Each with its pairs' chances of each label that its corpus marks."""
    lesson = joined([example.whole for example in examples])
    chances = pad(network(*map(torch.from_numpy, lesson.feed))[0], (1, 0)).softmax(1)[:, 1:].numpy() * lesson.marked
    return list(
        zip(
            examples,
            np.split(chances, np.cumsum([len(e.whole.classes) for e in examples[:-1]], dtype=int)),
            strict=True,
        )
    )


def _judged(answered: Sequence[tuple[Example, np.ndarray]]) -> Judged:
    chances = np.concatenate([own for _, own in answered])
    right = chances.argmax(1) + 1 == np.concatenate([example.whole.classes for example, _ in answered])
    return Judged(logit(chances.max(1)), right, sum(example.gold for example, _ in answered))
