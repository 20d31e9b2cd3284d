"""A sentence as the two tables see it: words, elements, and the links between elements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bioglean.document import Document, Entity, Event
from bioglean.models.events.schema import Kind, Schema, numbered
from bioglean.text.sentences import Sentence, split_sentences


class Element(NamedTuple):
    """A row and column of the argument table. `first` and `last` index the frame's tokens."""

    first: int
    last: int
    kind: Kind
    type: str
    id: str = ""  # of a given entity
    score: float = 1.0


class Link(NamedTuple):
    """A filled cell of the argument table: element `filler` has `role` in the events of element `trigger`."""

    trigger: int
    filler: int
    role: str
    score: float = 1.0


@dataclass(frozen=True)
class Frame:
    #: The document's place in the list that was framed. Ids may repeat.
    document: int
    sentence: Sentence
    #: The entity type that stands at each masked token.
    masked: dict[int, str] = field(default_factory=dict)
    #: In text order.
    elements: tuple[Element, ...] = ()
    links: tuple[Link, ...] = ()
    #: The words that each masked token stands for.
    names: dict[int, tuple[str, ...]] = field(default_factory=dict)
    #: The whole sentence before masking.
    unmasked: Sentence | None = None

    def __len__(self) -> int:
        return len(self.sentence.tokens)

    @property
    def has_triggers(self) -> bool:
        return any(element.kind == "event" for element in self.elements)

    def with_spans(self, spans: Iterable[Element]) -> Self:
        """The given entities and these triggers and terms, with no links."""
        entities = {element for element in self.elements if element.kind == "entity"}
        return replace(self, elements=tuple(sorted(entities.union(spans))), links=())


def make_frames(documents: Iterable[Document], schema: Schema, mask_entities: bool) -> list[Frame]:
    """A frame for each sentence that can hold an event, with the document's answer where it has one.

    Given entities of types that the schema lacks play no part.
    """
    frames = []
    for index, document in enumerate(documents):
        known = tuple(entity for entity in document.entities if entity.type in schema.entity_types)
        terms = [entity for entity in document.entities if not entity.given]
        for sentence in split_sentences(document.changed(entities=known)):
            if sentence.entities or not schema.needs_entity:
                frame = _masked(index, sentence) if mask_entities else Frame(index, sentence)
                frames.append(_annotated(frame, terms, document.events))
    return frames


def _masked(document: int, sentence: Sentence) -> Frame:
    """Make one token of each entity, spelt as its type. Where mentions overlap, the innermost are the ones masked."""
    tokens, words, taken = list(sentence.tokens), list(sentence.words), set[int]()
    chosen = []
    for entity in sorted(sentence.entities, key=lambda entity: entity.end - entity.start):
        first, after = sentence.cover(entity.start, entity.end)
        if first < after and taken.isdisjoint(range(first, after)):
            taken.update(range(first, after))
            chosen.append((first, after, entity.type))
    masked, names, removed = {}, {}, 0
    for first, after, entity_type in sorted(chosen):
        at, end = first - removed, after - removed
        tokens[at:end] = [(tokens[at][0], tokens[end - 1][1])]
        words[at:end] = [entity_type.replace("_", " ").lower()]
        masked[at], names[at] = entity_type, sentence.words[first:after]
        removed += after - first - 1
    return Frame(
        document, Sentence(tuple(tokens), tuple(words), sentence.entities), masked, names=names, unmasked=sentence
    )


def _annotated(frame: Frame, terms: Iterable[Entity], events: Sequence[Event]) -> Frame:
    """Add the entities, and whatever part of the answer lies within the sentence. A span widens to whole tokens."""
    sentence = frame.sentence
    placed: dict[str, Element] = {}

    def place(ref: str, start: int, end: int, kind: Kind, name: str) -> None:
        if start < sentence.end and end > sentence.start:
            first, after = sentence.cover(start, end)
            placed[ref] = Element(first, max(first, after - 1), kind, name, ref if kind == "entity" else "")

    for entity in sentence.entities:
        place(entity.id, entity.start, entity.end, "entity", entity.type)
    for term in terms:
        place(term.id, term.start, term.end, "term", term.type)
    for event in events:
        place(event.id, event.trigger.start, event.trigger.end, "event", event.type)

    elements = sorted(set(placed.values()))
    index = {ref: elements.index(element) for ref, element in placed.items()}
    roles: dict[tuple[int, int], str] = {}
    for event in (event for event in events if event.id in index):
        for argument in numbered(event.arguments):
            if index.get(argument.ref, index[event.id]) != index[event.id]:
                roles.setdefault((index[event.id], index[argument.ref]), argument.role)  # a cell holds one role
    links = tuple(Link(*cell, role) for cell, role in sorted(roles.items()))
    return replace(frame, elements=tuple(elements), links=links)
