"""From the candidate events of a document's sentences to its events."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bioglean.document import Argument, Document
from bioglean.models.events.building import Collector, span_of
from bioglean.models.events.frames import Element, Frame
from bioglean.models.refine.structures import Structure
from bioglean.neural.runtime.calibration import Calibration, logit


class Thresholds(NamedTuple):
    events: float
    modifiers: float


class Candidates(NamedTuple):
    """A sentence's candidate events."""

    frame: Frame
    nodes: list[Element]
    structures: list[Structure]


def with_events(
    documents: Sequence[Document], found: Iterable[Candidates], thresholds: Thresholds, modifiers: Sequence[str]
) -> list[Document]:
    """Each document with its given entities, the events that reach the threshold, and the terms that those use."""
    writers = [_Writer(document) for document in documents]
    for sentence in found:
        writer, refs = writers[sentence.frame.document], dict[int | Structure, str]()
        for structure in (structure for structure in sentence.structures if structure.score >= thresholds.events):
            chances = zip(modifiers, structure.modifiers, strict=True)
            writer.add(sentence, structure, tuple(name for name, p in chances if p >= thresholds.modifiers), refs)
    return [writer.finished() for writer in writers]


def calibrated(documents: Sequence[Document], calibration: Calibration) -> list[Document]:
    """The order of the scores stays, so no event comes to score above one that it takes."""
    results = []
    for document in documents:
        scores = calibration.scores(logit(np.array([event.score for event in document.events], float))).round(4)
        events = (replace(event, score=score) for event, score in zip(document.events, scores.tolist(), strict=True))
        results.append(replace(document, events=tuple(events)))
    return results


def with_triggers(documents: Sequence[Document]) -> list[Document]:
    """Each document with one event of no arguments for each trigger of its events."""
    results = []
    for document in documents:
        best = {(e.type, e.trigger): e for e in sorted(document.events, key=lambda event: event.score or 0)}
        events = (replace(e, arguments=(), modifiers=()) for e in document.events if best[e.type, e.trigger] is e)
        results.append(replace(document.unannotated(), events=tuple(events)))
    return results


class _Writer(Collector):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._ids: dict[object, str] = {}

    def add(
        self, sentence: Candidates, structure: Structure, modifiers: tuple[str, ...], refs: dict[int | Structure, str]
    ) -> None:
        """No filler scores below its event, so those that are events are in `refs` by now."""
        frame, node = sentence.frame, sentence.nodes[structure.trigger]
        arguments = tuple(
            Argument(role, refs[part] if isinstance(part, Structure) else self.mention(frame, sentence.nodes[part]))
            for role, part in structure.arguments
        )
        key = node.type, span_of(self.document, frame, node), arguments  # two anchors can reach over the same span
        if key not in self._ids:
            self._ids[key] = self.event(*key, modifiers, score=structure.score)
        refs[structure] = self._ids[key]
