"""Training the tagger on the given entities of one corpus or several, and writing its folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bioglean.corpora.lessons import Lesson, load_lesson
from bioglean.corpora.vocabularies.listing import names_by_kind
from bioglean.document import Document
from bioglean.embeddings.shards import sample, training_shards
from bioglean.errors import InputError
from bioglean.files import atomic_folder
from bioglean.models.tagger.course import Course, History
from bioglean.models.tagger.network import TaggerNetwork
from bioglean.models.tagger.settings import Tagger
from bioglean.neural.manifest import write_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.runtime.export import export, write_rounded
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.training.run import Run
from bioglean.neural.training.weights import save_weights


def train_tagger(
    corpora: list[Path],
    settings: Tagger,
    run: Run,
    out: Path,
    literature: Path | None = None,
    vocabularies: Path | None = None,
) -> None:
    unlabelled = documents_of(literature, settings.characters) if literature else []
    names = names_by_kind(vocabularies) if vocabularies else {}
    course = Course(lessons_of(corpora, settings, run), unlabelled, names, settings, run)
    if teachers := settings.teachers:
        reader = course.reader(teachers, "teachers")
        course.take([course.answers(course.teacher(teachers, reader, at + 1)) for at in range(teachers.count)])
    store(course, *course.tagger(course.reader(settings, "tagger")), settings.model_dump(mode="json"), out)


def documents_of(literature: Path, characters: int) -> list[Document]:
    return [Document("", line) for line in sample(training_shards(literature), characters)]


def lessons_of(corpora: Sequence[Path], settings: Tagger, run: Run) -> list[Lesson]:
    """A document that two corpora mark with the same types is learnt from once."""
    whole = [load_lesson(folder, run.fold) for folder in corpora]
    step, lessons, seen = settings.selection_step, [], set[tuple[str, tuple[str, ...]]]()
    held = {document.id for lesson in whole for document in lesson.selection[::step]}
    for name, types, train, selection in whole:
        train = [each for each in [*train, *selection] if each.id not in held and (each.id, types) not in seen]
        lessons.append(Lesson(name, types, train, selection[::step]))
        seen |= {(document.id, types) for document in train}
    for split in ("train", "selection"):
        if not any(entity.given for lesson in lessons for each in getattr(lesson, split) for entity in each.entities):
            raise InputError(corpora[0], "a tagger needs entities in both the training and the selection split")
    return lessons


def store(course: Course, network: TaggerNetwork, history: History, settings: dict[str, Any], out: Path) -> None:
    calibration = Calibration.fit(course.judge(network))
    described = {"types": course.types, "settings": settings, **calibration.fields}
    described["documents"] = {lesson.name: len(lesson.train) for lesson in course.lessons}
    with atomic_folder(out) as draft:
        save_weights(network, draft)
        graph = export(network, course.shelf.stream.feed(course.shelf.passages[:1]))
        write_rounded(graph, draft / EXPORT, ["Gather", "MatMul", "LSTM"])
        write_manifest(draft, "entities", **described, history=history, provenance=course.run.provenance)
