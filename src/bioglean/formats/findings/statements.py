"""Relations and events as a reader wants them: in words, with their mentions and their evidence sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bioglean.document import Document, Entity, Event, Span, split_number
from bioglean.formats.annotations.gad import RECORDED
from bioglean.text.sentences import sentence_spans

#: What the head does to the tail. A type that is not here is its own label.
LABELS = {
    "CPR:3": "activates or upregulates",
    "CPR:4": "inhibits or downregulates",
    "CPR:5": "is an agonist of",
    "CPR:6": "is an antagonist of",
    "CPR:9": "is a substrate or product of",
    RECORDED: "was studied for a link, found or not, with",
}
NEGATION, SPECULATION = "Negation", "Speculation"
_HEAD_ROLES, _TAIL_ROLES = ("Cause", "Instrument"), ("Theme", "Participant")
#: How many levels of nested events are spelt out. Each deeper one is a finding of its own.
DEPTH = 6


@dataclass(frozen=True, slots=True)
class Party:
    """A mention in a finding, and the labels of the nested events through which it takes part, outermost first."""

    entity: Entity
    through: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    type: str
    #: The type in words, with any negation or speculation.
    verb: str
    #: For an event, its causes and its themes.
    heads: tuple[Party, ...]
    tails: tuple[Party, ...]
    score: float | None
    model: str | None
    sentence: Span
    event: Event | None = None

    @property
    def label(self) -> str:
        return self.label_for(self.heads[0] if self.heads else None, self.tails[0] if self.tails else None)

    def label_for(self, head: Party | None, tail: Party | None) -> str:
        """Nested events are named, since to raise the degradation of a protein is not to raise the protein."""
        label = " of ".join([self.verb, *(tail.through if tail else ())])
        return f"{label}, caused by {' of '.join(head.through)}" if head and head.through else label

    def has(self, modifier: str) -> bool:
        return self.event is not None and modifier in self.event.modifiers


def findings(document: Document) -> Iterator[Finding]:
    if not document.relations and not document.events:
        return
    edges = [0, *(end for _, end in sentence_spans(document))]
    parts = parts_of(document)
    for relation in document.relations:
        head, tail = parts[relation.head], parts[relation.tail]
        assert isinstance(head, Entity) and isinstance(tail, Entity)
        sentence = _sentence(document.text, edges, min(head.start, tail.start), max(head.end, tail.end))
        verb = LABELS.get(relation.type, relation.type)
        yield Finding(relation.type, verb, (Party(head),), (Party(tail),), relation.score, relation.model, sentence)
    for event in document.events:
        spans = [span_of(part) for part in below(event, parts)]
        sentence = _sentence(document.text, edges, min(a for a, _ in spans), max(b for _, b in spans))
        heads, tails = (tuple(_parties(event, roles, parts, (), {event.id})) for roles in (_HEAD_ROLES, _TAIL_ROLES))
        yield Finding(event.type, event_verb(event), heads, tails, event.score, event.model, sentence, event)


def parts_of(document: Document) -> dict[str, Entity | Event]:
    return {entity.id: entity for entity in document.entities} | {event.id: event for event in document.events}


def span_of(part: Entity | Event) -> Span:
    return (part.start, part.end) if isinstance(part, Entity) else (part.trigger.start, part.trigger.end)


def below(event: Event, parts: Mapping[str, Entity | Event]) -> list[Entity | Event]:
    """The event, and all that it takes down to `DEPTH`, each once."""
    found: dict[str, Entity | Event] = {event.id: event}
    level = [event]
    for _ in range(DEPTH):
        new = {a.ref: parts[a.ref] for outer in level for a in outer.arguments if a.ref not in found}
        found |= new
        level = [part for part in new.values() if isinstance(part, Event)]
    return list(found.values())


def event_verb(event: Event) -> str:
    """`no positive regulation`, `possible binding`"""
    negated, speculated = NEGATION in event.modifiers, SPECULATION in event.modifiers
    prefix = ("possibly no " if speculated else "no ") if negated else ("possible " if speculated else "")
    return prefix + " ".join(word if word.isupper() else word.lower() for word in event.type.split("_"))


def spelt_out(event: Event, parts: Mapping[str, Entity | Event], seen: set[str] | None = None, depth: int = 1) -> str:
    """`Regulation(Cause: IL-2, Theme: Binding[Negation](Theme: p53))`. An event that was spelt already is its id."""
    seen = seen or {event.id}
    arguments = []
    for argument in event.arguments:
        part = parts[argument.ref]
        if isinstance(part, Entity):
            filler = part.text
        elif part.id in seen or depth == DEPTH:
            filler = part.id
        else:
            seen.add(part.id)
            filler = spelt_out(part, parts, seen, depth + 1)
        arguments.append(f"{argument.role}: {filler}")
    return event.type + "".join(f"[{modifier}]" for modifier in event.modifiers) + f"({', '.join(arguments)})"


def _parties(
    event: Event, roles: tuple[str, ...], parts: Mapping[str, Entity | Event], through: tuple[str, ...], seen: set[str]
) -> Iterator[Party]:
    """The entities in these roles. A nested event stands for its themes."""
    for argument in event.arguments:
        if split_number(argument.role)[0] in roles:
            part = parts[argument.ref]
            if isinstance(part, Entity):
                yield Party(part, through)
            elif part.id not in seen and len(through) < DEPTH - 1:
                seen.add(part.id)
                yield from _parties(part, _TAIL_ROLES, parts, (*through, event_verb(part)), seen)


def _sentence(text: str, edges: list[int], start: int, end: int) -> Span:
    """The sentences that a stretch touches, less the white space around them."""
    first, last = edges[bisect_right(edges, start) - 1], edges[bisect_left(edges, end)]
    while first < start and text[first].isspace():
        first += 1
    while last > end and text[last - 1].isspace():
        last -= 1
    return first, last
