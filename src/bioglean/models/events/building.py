"""From the tables of a document's sentences to its events, bottom-up."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple, TypeVar

from bioglean.document import Argument, Document, Entity, Event, Trigger, unused_ids
from bioglean.models.events.frames import Element, Frame, Link
from bioglean.models.events.schema import Schema, Slot

T = TypeVar("T")
#: Nested combinations multiply, so a wrong table could ask for millions.
MAX_EVENTS_PER_TRIGGER = 256
log = logging.getLogger(__name__)


class _Filler(NamedTuple):
    slot: Slot
    ref: str
    score: float


def broken_rows(frame: Frame, schema: Schema) -> list[int]:
    """The triggers whose rows have arguments that break the schema."""
    rows: dict[int, list[Slot]] = defaultdict(list)
    for link in frame.links:
        rows[link.trigger].append((link.role, frame.elements[link.filler].kind))
    return [row for row, slots in rows.items() if not schema.allows(frame.elements[row].type, slots)]


def build_documents(documents: Sequence[Document], frames: Iterable[Frame], schema: Schema) -> list[Document]:
    """Each document with its given entities, the events of its frames, and the terms that those events use."""
    builders = [_Builder(document, schema) for document in documents]
    for frame in frames:
        builders[frame.document].add(frame)
    return [builder.finished() for builder in builders]


def trigger_documents(documents: Sequence[Document], frames: Iterable[Frame]) -> list[Document]:
    """Each document with every trigger of its frames as an event with no arguments."""
    events: list[list[Event]] = [[] for _ in documents]
    ids = [fresh_ids("E", document) for document in documents]
    for frame in frames:
        for element in frame.elements:
            if element.kind == "event":
                trigger = span_of(documents[frame.document], frame, element)
                event = Event(next(ids[frame.document]), element.type, trigger, score=round(element.score, 4))
                events[frame.document].append(event)
    return [replace(d.unannotated(), events=tuple(found)) for d, found in zip(documents, events, strict=True)]


def combine(choices: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    """The paper's rule: by position where every role has equally many fillers, else in every combination."""
    return zip(*choices, strict=True) if len({len(choice) for choice in choices}) == 1 else product(*choices)


class _Builder:
    """Collects one document's events."""

    def __init__(self, document: Document, schema: Schema) -> None:
        self.document, self.schema = document.unannotated(), schema
        self.events: list[Event] = []
        self.terms: list[Entity] = []
        self.event_ids, self.term_ids = fresh_ids("E", self.document), fresh_ids("T", self.document)

    def finished(self) -> Document:
        used = {argument.ref for event in self.events for argument in event.arguments}
        terms = tuple(term for term in self.terms if term.id in used)
        return replace(self.document, entities=self.document.entities + terms, events=tuple(self.events))

    def add(self, frame: Frame) -> None:
        refs: dict[int, list[str]] = {}  # what each finished element offers as a filler
        waiting: dict[int, list[Link]] = {}
        for row, element in enumerate(frame.elements):
            if element.kind == "event":
                waiting[row] = [link for link in frame.links if link.trigger == row]
            else:
                refs[row] = [element.id if element.kind == "entity" else self._add_term(frame, row)]
        while waiting:
            # Take a trigger whose fillers are all built. In a cycle there is none, and the weakest link gives way.
            row = min(waiting, key=lambda row: sum(link.score for link in waiting[row] if link.filler not in refs))
            refs[row] = self._add_events(frame, row, waiting.pop(row), refs)

    def _add_term(self, frame: Frame, row: int) -> str:
        span, name = span_of(self.document, frame, frame.elements[row]), frame.elements[row].type
        self.terms.append(Entity(next(self.term_ids), name, span.start, span.end, span.text, given=False))
        return self.terms[-1].id

    def _add_events(self, frame: Frame, row: int, links: list[Link], refs: dict[int, list[str]]) -> list[str]:
        element = frame.elements[row]
        core: dict[str, list[_Filler]] = defaultdict(list)
        terms: dict[str, list[_Filler]] = defaultdict(list)
        for link in links:
            kind = frame.elements[link.filler].kind
            for ref in refs.get(link.filler, ()):
                (terms if kind == "term" else core)[link.role].append(_Filler((link.role, kind), ref, link.score))

        # Terms are joined on afterwards, so that a site never changes which Theme goes with which Cause.
        cores = list(islice(combine(list(core.values())), MAX_EVENTS_PER_TRIGGER + 1))
        sites = list(islice(combine(list(terms.values())), MAX_EVENTS_PER_TRIGGER + 1))
        candidates = list(islice(combine([cores, sites]), MAX_EVENTS_PER_TRIGGER + 1))
        trigger = span_of(self.document, frame, element)
        if len(candidates) > MAX_EVENTS_PER_TRIGGER:
            log.warning("%s: keeping %d events of %r", self.document.id, MAX_EVENTS_PER_TRIGGER, trigger.text)

        built: dict[tuple[Argument, ...], Event] = {}
        for fillers, extras in candidates[:MAX_EVENTS_PER_TRIGGER]:
            # The likeliest term first. One that does not fit is left off, and costs no event.
            for extra in sorted(extras, key=lambda extra: -extra.score):
                if self._allowed(element.type, (*fillers, extra)):
                    fillers = (*fillers, extra)
            arguments = tuple(Argument(filler.slot[0], filler.ref) for filler in fillers)
            if self._allowed(element.type, fillers) and arguments not in built:
                score = round(element.score * math.prod(filler.score for filler in fillers), 4)
                built[arguments] = Event(next(self.event_ids), element.type, trigger, arguments, score=score)
        self.events += built.values()
        return [event.id for event in built.values()]

    def _allowed(self, event_type: str, fillers: Iterable[_Filler]) -> bool:
        return self.schema.allows(event_type, [filler.slot for filler in fillers])


def span_of(document: Document, frame: Frame, element: Element) -> Trigger:
    tokens = frame.sentence.tokens
    start, end = tokens[element.first][0], tokens[element.last][1]
    return Trigger(start, end, document.text[start:end])


def fresh_ids(prefix: str, document: Document) -> Iterator[str]:
    taken = {entity.id for entity in document.entities}
    return unused_ids(prefix, taken)
