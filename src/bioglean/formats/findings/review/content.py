"""One document as the page's script takes it. What is empty is left out, and each stretch of text is there once."""

from collections import defaultdict
from collections.abc import Container
from typing import Any

from bioglean.document import Document, Entity, Event
from bioglean.formats.annotations.roles import mentions_of
from bioglean.formats.findings.claims import claims, stance_of
from bioglean.formats.findings.concepts import Concept, Concepts, spelling
from bioglean.formats.findings.finding import Finding
from bioglean.formats.findings.places import merged
from bioglean.formats.findings.review.article import Surroundings, links_to, title_of
from bioglean.formats.findings.review.menus import Menus
from bioglean.formats.findings.statements import (
    Reader,
    below,
    event_verb,
    has_findings,
    parts_of,
    versions_of,
    year_of,
)
from bioglean.formats.findings.strands import span_of


def content(document: Document, mentions: bool, keys: Container[str] | None, menus: Menus) -> dict[str, Any]:
    if not (document.entities if mentions else has_findings(document)):
        return {"id": document.id}
    reader = Reader(document)
    document, every = reader.document, reader.mentions if mentions else reader.findings
    shown = [found for found in every if keys is None or found.key in keys or found.whole in keys]
    if not shown:
        return {"id": document.id}
    shown.sort(key=lambda found: (not found.excerpts, found.excerpts))
    named, parts = _Named(document, reader.concepts), parts_of(document)
    surroundings = Surroundings(document, reader.places.sentences)
    pairs, wanted = defaultdict(list), {found.key for found in shown}
    for claim in () if mentions else claims(document, reader=reader):
        if claim.key in wanted:
            ends = named.number(claim.head), named.number(claim.tail)
            pairs[claim.key].append((*ends, claim.found.topic, next(iter(claim.repeats), "")))
    used = {part.id: part for found in shown if found.event for part in below(found.event, parts)}
    ends_used = {party.entity.id: party.entity for found in shown for party in (*found.heads, *found.tails)}
    used |= {name: entity for name, entity in ends_used.items() if isinstance(parts[name], Entity)}
    records = [
        _finding(found, named)
        | _filled(excerpts=surroundings.widen(found.excerpts), claims=pairs[found.key], menu=menus.number(found))
        for found in shown
    ]
    stretches = merged([(before, after) for record in records for before, *_, after in record.get("excerpts", ())])
    about = _filled(
        title=title_of(document), year=year_of(document), links=links_to(document), vocabularies=versions_of(document)
    )
    return {
        "id": document.id,
        **about,
        "text": [(start, document.text[start:end]) for start, end in stretches],
        "findings": records,
        "parts": [_part(part, named, ends_used.get(name)) for name, part in used.items()],
        "concepts": named.records,
    }


class _Named:
    """The concepts that a document's findings refer to by number, each with all that the document calls it."""

    def __init__(self, document: Document, concepts: Concepts) -> None:
        self._concepts, self._all = concepts, (0, len(document.text))
        self.mentions = {entity.id for entity in mentions_of(document)}
        self._numbers: dict[tuple[str, str, str], int] = {}
        self.records: list[tuple[str, str, str, list[str], list[str]]] = []

    def of(self, entity: Entity) -> list[int]:
        return list(map(self.number, self._concepts.of(entity)))

    def number(self, concept: Concept) -> int:
        if concept.identity not in self._numbers:
            self._numbers[concept.identity] = len(self.records)
            ids = list(dict.fromkeys(filter(None, (concept.identity[1], concept.ref))))
            names = {spelling(entity.text) for entity in self._concepts.mentions(concept, self._all)} - {concept.name}
            self.records.append(("\t".join(concept.identity), concept.name, concept.type, ids, sorted(names)))
        return self._numbers[concept.identity]


def _finding(found: Finding, named: _Named) -> dict[str, Any]:
    heads, tails = ([party.entity.id for party in side] for side in (found.heads, found.tails))
    return {"key": found.key, "type": found.type, "label": found.label, "stance": stance_of(found.modifiers)} | _filled(
        **{name: getattr(found, name) for name in ("subtype", "effect", "mechanism", "score", "model", "part")},
        **dict(zip(("head_site", "tail_site", "location"), (*found.sites, found.location), strict=True)),
        heads=heads,
        tails=tails,
        event=found.event and found.event.id,
        concepts=list(map(named.number, found.concepts or ())),
        undirected=not found.directed or None,
    )


def _part(part: Entity | Event, named: _Named, end: Entity | None) -> dict[str, Any]:
    """`end` is what it is as a head or a tail, as an event with no theme may be. A site is no concept."""
    stands = end or (part if isinstance(part, Entity) and part.id in named.mentions else None)
    common = {"id": part.id, "type": part.type, "concepts": named.of(stands) if stands else []}
    if isinstance(part, Entity):
        place = {"text": spelling(part.text), "spans": part.fragments or [span_of(part)]}
        return common | place | _filled(refs=part.refs, name=part.name)
    words = {"text": part.trigger.text, "spans": [span_of(part)], "label": event_verb(part)}
    return common | words | {"modifiers": part.modifiers, "arguments": [(a.role, a.ref) for a in part.arguments]}


def _filled(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or value == 0}
