"""A document's findings as flat statements, each about one pair of concepts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bioglean.document import NEGATION, SEVERAL, SPECULATION, Document
from bioglean.formats.findings.concepts import Concept, Concepts
from bioglean.formats.findings.event_words import REGULATION
from bioglean.formats.findings.finding import Finding
from bioglean.formats.findings.statements import Reader, has_findings
from bioglean.formats.findings.words import ASSOCIATION, COREFERENCE, CORRELATIONS
from bioglean.formats.losses import Losses

#: From the most support to the least.
STANCES = ("stated", "hedged", "denied")
_LENT = ("mechanism", "sites", "location")
#: A claim names no more than so many of the findings that it repeats.
_NAMED = 20
_Key = tuple[object, ...]


class Claim(NamedTuple):
    head: Concept
    tail: Concept
    found: Finding
    evidence: str
    #: Each of these three may list several, since a relation takes those of the events that say the same.
    mechanism: str
    sites: str
    location: str
    #: The keys of the findings that say the same in this document, and so count in its place.
    repeats: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.found.key

    @property
    def stance(self) -> str:
        return stance_of(self.found.modifiers)

    @property
    def pair(self) -> _Key:
        return self.head.identity, self.tail.identity

    @property
    def gist(self) -> _Key:
        """What it comes to, were it stated: who raises or lowers whom, or else the mechanism, such as binding."""
        found, reading = self.found, self.found.reading
        if reading.leaning:
            return self.pair, reading.leaning
        if found.concepts and found.type in CORRELATIONS:
            return frozenset(self.pair), CORRELATIONS[found.type]
        return frozenset(self.pair), REGULATION if reading.type == REGULATION else found.mechanism or found.type


def stance_of(modifiers: tuple[str, ...]) -> str:
    return STANCES[2 if NEGATION in modifiers else SPECULATION in modifiers]


def claims(document: Document, losses: Losses | None = None, reader: Reader | None = None) -> list[Claim]:
    """One for each finding and each id of its two ends.

    Of what is said twice, a relation counts before an event, and both before a relation of concepts.
    """
    if not has_findings(document):
        return []
    reader, made = reader or Reader(document), []
    for found in reader.findings:
        pairs, quote = list(_pairs(found, reader.concepts)), found.quote(document)
        if losses and not pairs:
            losses.left_out["events that join no two entities" if found.event else "coreferences"] += 1
        made += [Claim(head, tail, found, quote, found.mechanism, at, found.location) for head, tail, at in pairs]
    if document.relations and document.events:
        _mark_events(made)
    if document.concept_relations:
        _mark_concepts(made)
    return made


def _pairs(found: Finding, concepts: Concepts) -> Iterator[tuple[Concept, Concept, str]]:
    """Each with its sites. Those of the head are named as such."""
    if found.concepts:
        yield *found.concepts, ""
    elif found.heads and found.tails and found.type != COREFERENCE:
        sides = [[(each, end.site) for each in concepts.of(end.entity)] for end in (*found.heads, *found.tails)]
        for ends in product(*sides):
            (head, own), (tail, sites) = ends if found.directed else sorted(ends)
            named = [f"{site} of {head.name}" for site in own.split(SEVERAL) if site]
            yield head, tail, _joined(sites, *named) if sites or named else ""


def _mark_events(made: list[Claim]) -> None:
    """An event repeats a relation that says the same in its sentence, and lends it its mechanism, sites and places.

    If no event agrees with a relation, one between the same two mentions is that statement too, though it has
    another stance or no sign.
    """
    exact, near = defaultdict[_Key, list[int]](list), defaultdict[_Key, list[int]](list)
    for at, claim in enumerate(made):
        if not (claim.found.event or claim.found.concepts):
            exact[claim.gist, claim.found.sentence, claim.stance].append(at)
            near[claim.gist, _mentions(claim)].append(at)
            if claim.found.meaning.sign or claim.found.mechanism:
                near[(frozenset(claim.pair), REGULATION), _mentions(claim)].append(at)
    events = [(at, claim) for at, claim in enumerate(made) if claim.found.event]
    same = {at: exact.get((claim.gist, claim.found.sentence, claim.stance), []) for at, claim in events}
    agreed = {own[0] for own in same.values() if own}
    for at, event in events:
        if others := same[at] or [each for each in near.get((event.gist, _mentions(event)), ()) if each not in agreed]:
            made[at] = event._replace(repeats=_keys(made, others))
            first = made[others[0]]
            lent = {name: _joined(getattr(first, name), getattr(event, name)) for name in _LENT}
            made[others[0]] = first._replace(**lent)  # type: ignore[arg-type]


def _mark_concepts(made: list[Claim]) -> None:
    """A relation of concepts repeats what implies it with the same stance, or else in its only sentence."""
    said = defaultdict[_Key, list[int]](list)
    for at, claim in enumerate(made):
        found, either = claim.found, frozenset(claim.pair)
        if not found.concepts:
            for gist in {claim.gist, (either, found.reading.leaning), (either, ASSOCIATION)}:
                said[gist, claim.stance].append(at)
                said[gist, found.sentence].append(at)
        elif others := said[claim.gist, claim.stance] or said[claim.gist, found.sentence] * (len(found.excerpts) == 1):
            made[at] = claim._replace(repeats=_keys(made, others))


def _keys(made: Sequence[Claim], places: Sequence[int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(made[at].key for at in places[:_NAMED]))


def _mentions(claim: Claim) -> frozenset[str]:
    return frozenset(party.entity.id for party in (*claim.found.heads, *claim.found.tails))


def _joined(*lists: str) -> str:
    return SEVERAL.join(dict.fromkeys(item for each in lists for item in each.split(SEVERAL) if item))
