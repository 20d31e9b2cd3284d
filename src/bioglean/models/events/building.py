"""From the tables of a document's sentences to its events, bottom-up."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple, TypeVar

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
    found = list(map(Collector, documents))
    for frame in frames:
        for element in frame.elements:
            if element.kind == "event":
                trigger = span_of(documents[frame.document], frame, element)
                found[frame.document].event(element.type, trigger, score=element.score)
    return [each.finished() for each in found]


def combine(choices: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    """The paper's rule: by position where every role has equally many fillers, else in every combination."""
    return zip(*choices, strict=True) if len({len(choice) for choice in choices}) == 1 else product(*choices)


class Collector:
    """One document's found events, and the terms that they may use."""

    def __init__(self, document: Document) -> None:
        self.document = document.unannotated()
        self._events: list[Event] = []
        self._terms: dict[tuple[str, Trigger], Entity] = {}
        taken = {entity.id for entity in self.document.entities}
        self._event_ids, self._term_ids = unused_ids("E", taken), unused_ids("T", taken)

    def mention(self, frame: Frame, element: Element) -> str:
        """The id of a given entity, or of a term."""
        if element.kind == "entity":
            return element.id
        span = span_of(self.document, frame, element)
        if (key := (element.type, span)) not in self._terms:
            self._terms[key] = Entity(next(self._term_ids), element.type, span.start, span.end, span.text, given=False)
        return self._terms[key].id

    def event(self, *fields: Any, score: float) -> str:
        """Add an event with these fields after its id, and give the id."""
        self._events.append(replace(Event(next(self._event_ids), *fields), score=round(score, 4)))
        return self._events[-1].id

    def finished(self) -> Document:
        used = {argument.ref for event in self._events for argument in event.arguments}
        terms = tuple(term for term in self._terms.values() if term.id in used)
        return replace(self.document, entities=self.document.entities + terms, events=tuple(self._events))


class _Builder(Collector):
    def __init__(self, document: Document, schema: Schema) -> None:
        super().__init__(document)
        self.schema = schema

    def add(self, frame: Frame) -> None:
        refs: dict[int, list[str]] = {}  # what each finished element offers as a filler
        waiting: dict[int, list[Link]] = {}
        for row, element in enumerate(frame.elements):
            if element.kind == "event":
                waiting[row] = [link for link in frame.links if link.trigger == row]
            else:
                refs[row] = [self.mention(frame, element)]
        while waiting:
            # Take a trigger whose fillers are all built. In a cycle there is none, and the weakest link gives way.
            row = min(waiting, key=lambda row: sum(link.score for link in waiting[row] if link.filler not in refs))
            refs[row] = self._add_events(frame, row, waiting.pop(row), refs)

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

        built: dict[tuple[Argument, ...], str] = {}
        for fillers, extras in candidates[:MAX_EVENTS_PER_TRIGGER]:
            # The likeliest term first. One that does not fit is left off, and costs no event.
            for extra in sorted(extras, key=lambda extra: -extra.score):
                if self._allowed(element.type, (*fillers, extra)):
                    fillers = (*fillers, extra)
            arguments = tuple(Argument(filler.slot[0], filler.ref) for filler in fillers)
            if self._allowed(element.type, fillers) and arguments not in built:
                score = element.score * math.prod(filler.score for filler in fillers)
                built[arguments] = self.event(element.type, trigger, arguments, score=score)
        return list(built.values())

    def _allowed(self, event_type: str, fillers: Iterable[_Filler]) -> bool:
        return self.schema.allows(event_type, [filler.slot for filler in fillers])


def span_of(document: Document, frame: Frame, element: Element) -> Trigger:
    tokens = frame.sentence.tokens
    start, end = tokens[element.first][0], tokens[element.last][1]
    return Trigger(start, end, document.text[start:end])
