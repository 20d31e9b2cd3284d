"""Distilling a tagger into a narrower one, which starts from its weights and learns from its answers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.models.tagger.course import Course
from bioglean.models.tagger.narrowing import narrow
from bioglean.models.tagger.network import TaggerNetwork, load_network, shape_in
from bioglean.models.tagger.settings import Student, Tagger
from bioglean.models.tagger.shelf import SURE
from bioglean.models.tagger.tagger import TOGETHER, Network, answers, network_in
from bioglean.models.tagger.training import documents_of, lessons_of, store
from bioglean.neural.manifest import read_manifest
from bioglean.neural.training.run import Run
from bioglean.progress import track

_SAMPLE = 96  # passages on which its first weights are fitted


def train_student(corpora: list[Path], model: Path, literature: Path, settings: Student, run: Run, out: Path) -> None:
    """`model` is the tagger of `corpora`, whole or packed. What it did not learn from, the student does not either."""
    manifest = read_manifest(model)
    taught, run = Tagger(**manifest["settings"]), replace(run, provenance=run.following(manifest))
    if settings.units > taught.units or settings.lstm > taught.lstm:
        raise InputError(model, f"a student cannot be wider than its teacher: units {taught.units}, lstm {taught.lstm}")
    course = Course(lessons_of(corpora, taught, run), documents_of(literature, settings.characters), {}, taught, run)
    if course.types != manifest["types"]:
        raise InputError(
            model, f"it tags {', '.join(manifest['types'])}, but the corpora mark {', '.join(course.types)}"
        )
    course.take([_labels(network_in(model, manifest, run.device), course.documents, settings.temperature)])
    course.keep_hardest(settings.share)

    described = taught.model_dump(include={"rows", "width", "selection_step"}) | settings.model_dump(mode="json")
    run, shelf = course.start("student"), course.shelf
    student = TaggerNetwork(shape_in(described), len(course.types)).to(course.device)
    sample = shelf.stream.feed(shelf.passages[:: 1 + len(shelf.passages) // _SAMPLE])
    narrow(load_network(model, manifest, run.device), student, sample)
    student.encoder.table.requires_grad_(False)
    store(course, student, course.teach(student, settings.training, run, settings.temperature), described, out)


def _labels(teacher: Network, documents: Sequence[Document], temperature: float) -> np.ndarray:
    parts = (documents[at : at + TOGETHER] for at in track(range(0, len(documents), TOGETHER), "labelling"))
    return np.concatenate([_softened(chances, temperature) for part in parts for _, chances in answers(teacher, part)])


def _softened(chances: np.ndarray, temperature: float) -> np.ndarray:
    """Out of `SURE`."""
    soft = chances ** (1 / temperature)
    return (soft * (SURE / soft.sum(-1, keepdims=True))).round().astype(np.uint8)
