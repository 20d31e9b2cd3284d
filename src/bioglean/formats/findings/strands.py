"""A nested event, unravelled into strands. Each leads from one entity that acts to one that is acted on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from bioglean.document import SEVERAL, Entity, Event, Span
from bioglean.formats.annotations.roles import BINDING, PLACES, split_role
from bioglean.formats.findings.concepts import Concepts, spelling
from bioglean.formats.findings.event_words import MOVES, REGULATIONS, Chain, kind_of

#: How many levels of nested events are followed. Each deeper one is a finding of its own.
DEPTH = 6
#: What an event acts on is in the first of these that it has.
_THEMES = (("Theme", "Participant"), ("Product",), ("Instrument",))
_CAUSES, _PLACES, _PLANNED = ("Cause", "Instrument"), tuple(PLACES), "Planned_process"
#: Only the trigger tells a mutation or an experiment that removes its theme from one that does not.
_LOSS = re.compile(r"(?i)knock|silenc|deplet|delet|ablat|disrupt|loss|remov|rnai|s[ih]rna")


class End(NamedTuple):
    entity: Entity
    #: The nested events through which it takes part, outermost first.
    path: tuple[Event, ...] = ()
    sites: tuple[str, ...] = ()
    #: Whether it is the instrument of the innermost of those, as a drug is of a treatment.
    used: bool = False
    #: Where it only brings about the event's cause, the words for how, if there are any.
    means: str | None = None

    @property
    def process(self) -> bool:
        """Whether it is no entity, but the trigger of an event that has no theme."""
        return bool(self.path) and self.entity.id == self.path[-1].id


class Strand(NamedTuple):
    head: End | None
    tail: End | None
    chain: Chain
    #: Those of all the events along it, and of no others.
    modifiers: tuple[str, ...]
    location: str


class Unravelled(NamedTuple):
    strands: list[Strand]
    #: Whether the event has one pair of ends alone.
    single: bool
    #: Whether it says what acts, or joins two entities. Else a larger event may say all that it does.
    complete: bool
    #: The ids of the events that its strands pass through.
    passed: set[str]


class Unraveller:
    def __init__(self, parts: Mapping[str, Entity | Event], concepts: Concepts) -> None:
        self._parts, self._concepts = parts, concepts

    def __call__(self, event: Event) -> Unravelled:
        passed, above = {event.id}, {event.id}
        tails = list(self._themes(event, (), passed))
        roles = ("Cause",) if _theme_roles(event) == ("Instrument",) else _CAUSES
        heads = list(self._ends(event, roles, (), above, acting=True))
        heads += list(self._actors(event, heads, tails))
        if joined := [] if heads else self._joined(event, tails):
            chain, inside = Chain(event.type, joined=True), self._location(event, ())
            strands = [Strand(head, tail, chain, event.modifiers, inside) for head, tail in joined]
        else:
            sides: list[Sequence[End | None]] = [side or (None,) for side in (heads, tails)]
            strands = [self._strand(event, head, tail) for head, tail in product(*sides)]
        others = [each for each in strands if not (each.head and each.tail and self._same(each.head, each.tail))]
        complete = bool(joined) or any(split_role(a.role)[0] == "Cause" for a in event.arguments)
        return Unravelled(others or strands[:1], len(strands) == 1, complete, (passed | above) - {event.id})

    def _strand(self, event: Event, head: End | None, tail: End | None) -> Strand:
        before, after = (end.path if end else () for end in (head, tail))
        modifiers = tuple(dict.fromkeys(name for each in (event, *after, *before) for name in each.modifiers))
        process = after[-1].type if tail and tail.process else ""
        inner = tuple(_type(each) for each in after[: -1 if process else None] if each is not event)
        one_verb = bool(inner) and after[0].trigger.start == event.trigger.start
        chain = Chain(
            _type(event), inner, head and _acting(head), (head and head.means) or "", False, process, one_verb
        )
        places = [self._location(event, after), *(self._partners(after[-1], tail) if after and tail else ())]
        return Strand(head, tail, chain, modifiers, SEVERAL.join(filter(None, places)))

    def _themes(self, event: Event, path: tuple[Event, ...], seen: set[str], acting: bool = False) -> Iterator[End]:
        instruments = acting and _has(event, ("Instrument",))
        if roles := ("Instrument",) if instruments else _theme_roles(event):
            return self._ends(event, roles, path, seen, acting)
        words = Entity(event.id, event.type, event.trigger.start, event.trigger.end, event.trigger.text, given=False)
        return iter([End(words, path or (event,), self._named(event, "Site"))])

    def _ends(
        self, event: Event, roles: tuple[str, ...], path: tuple[Event, ...], seen: set[str], acting: bool = False
    ) -> Iterator[End]:
        """The entities in these roles, each once and in text order. A nested event stands for its themes."""
        fillers = [(*split_role(a.role), self._parts[a.ref]) for a in event.arguments]
        fillers, met = sorted((each for each in fillers if each[0] in roles), key=lambda each: span_of(each[2])), set()
        for role, number, part in fillers:
            sites = self._named(event, "CSite" if role in _CAUSES else "Site", number if fillers[1:] else None)
            if isinstance(part, Entity):
                if (entity := self._concepts.in_full(part)).id not in met:
                    met.add(entity.id)
                    yield End(entity, path, sites, role == "Instrument")
            elif part.id not in seen and len(path) < DEPTH - 1:
                seen.add(part.id)
                for end in self._themes(part, (*path, part), seen, acting):
                    yield end._replace(sites=sites + end.sites)

    def _actors(self, event: Event, heads: list[End], tails: list[End]) -> Iterator[End]:
        """In "A lowers C by blocking B", A acts on C as well."""
        for cause in {head.path[0].id: head.path[0] for head in heads if head.path}.values():
            means, within = "indirectly", [head for head in heads if head.path[:1] == (cause,)]
            if on_tail := [head.path[-1].type for head in within if any(self._same(head, tail) for tail in tails)]:
                means = "" if on_tail[0] in REGULATIONS else f"through {kind_of(on_tail[0]).noun}"
            for actor in self._ends(cause, ("Cause",), (cause,), {event.id, cause.id}, acting=True):
                if not any(actor.entity.id == other.entity.id for other in heads):
                    yield actor._replace(means=means)

    def _joined(self, event: Event, themes: list[End]) -> list[tuple[End, End]]:
        """With no cause, what binds, parts or is converted still makes pairs."""
        if event.type not in (BINDING, "Dissociation", "Conversion"):
            return []
        products = list(self._ends(event, ("Product",), (), {event.id}))
        if event.type == "Conversion":
            return list(product(themes, products)) if _has(event, ("Theme",)) else []
        together = products if event.type != BINDING and products[1:] else themes
        return list(combinations(together, 2))

    def _partners(self, event: Event, tail: End) -> Iterator[str]:
        """What else is in a binding that is regulated."""
        for end in self._ends(event, ("Theme",), (), {event.id}) if event.type == BINDING else ():
            if end.entity.id != tail.entity.id:
                yield f"to {spelling(end.entity.text)}"

    def _location(self, event: Event, path: tuple[Event, ...]) -> str:
        places = (
            f"{word} {name}"
            for each in (event, *path)
            if _has(each, _PLACES)
            for role, word in PLACES.items()
            for name in self._named(each, role)
        )
        return SEVERAL.join(dict.fromkeys(places))

    def _named(self, event: Event, role: str, number: int | None = None) -> tuple[str, ...]:
        own = [a for a in event.arguments if a.role.startswith(role) and number in (None, split_role(a.role)[1])]
        if not own:
            return ()
        parts = (self._parts[a.ref] for a in own)
        return tuple(spelling(part.text if isinstance(part, Entity) else part.trigger.text) for part in parts)

    def _same(self, first: End, second: End) -> bool:
        one, other = ({concept.identity for concept in self._concepts.of(end.entity)} for end in (first, second))
        return one == other


def span_of(part: Entity | Event) -> Span:
    return (part.start, part.end) if isinstance(part, Entity) else (part.trigger.start, part.trigger.end)


def _acting(head: End) -> tuple[str, ...]:
    """The types of the events that say whether there is more or less of a head."""
    path = head.path[head.means is not None : -1 if head.process else None]
    lost = [each.type in (_PLANNED, "Mutation") and _LOSS.search(each.trigger.text) for each in path]
    types = ["Inactivation" if loss else each.type for each, loss in zip(path, lost, strict=True)]
    return tuple(types[:-1] if head.used and types[-1:] == [_PLANNED] else types)


def _type(event: Event) -> str:
    """Finer than its own, where the trigger tells. A conversion that names only its product makes that."""
    if event.type == "Localization":
        return next((name for stem, name in MOVES.items() if stem in event.trigger.text.lower()), event.type)
    return "Synthesis" if event.type == "Conversion" and _theme_roles(event) == ("Product",) else event.type


def _theme_roles(event: Event) -> tuple[str, ...]:
    for roles in _THEMES:
        if _has(event, roles):
            return roles
    return ()


def _has(event: Event, roles: tuple[str, ...]) -> bool:
    return any(argument.role.startswith(roles) for argument in event.arguments)
