"""Which mentions of a document stand for one thing: by their ids, or as a name and its abbreviation."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from bioglean.document import Document, Entity, Span
from bioglean.formats.annotations.refs import split_refs
from bioglean.formats.annotations.roles import mentions_of
from bioglean.formats.entity_types import common_type
from bioglean.formats.ids import canonical, current
from bioglean.text.abbreviations import abbreviations
from bioglean.text.definitions import definitions
from bioglean.text.view import plain

_OPENS, _CLOSES = re.compile(r"\s{0,9}[(\[]\s?"), re.compile(r"\s?(?:[)\]]|[;,]\s)")
#: The letter of a series, which the name before the brackets may lack: "cyclosporine (CsA)", "amphotericin (AmB)".
_SERIES = re.compile(r"[A-Z][a-z]+([A-Z])")
_KINDS = {"NCBIGene": "GENE", "FPLX": "GENE", "NCBITaxon": "SPECIES", "dbSNP": "VARIANT", "OMIM": "DISEASE"}
_START, _SPAN = attrgetter("start"), attrgetter("start", "end")
#: What follows from a name or an id alone is kept for so many. A document asks for each again and again.
_recent = lru_cache(maxsize=2048)


class Concept(NamedTuple):
    #: The common type; and the canonical id, or else the text in lower case.
    identity: tuple[str, str, str]
    name: str
    #: The type and the id as the document has them.
    type: str
    ref: str


@_recent
def spelling(mention: str) -> str:
    """A mention on one line, without what typesetting did to it."""
    return " ".join(plain(mention).split()) or mention


class Concepts:
    """What it knows of a document, it works out when first asked."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def of(self, entity: Entity) -> Sequence[Concept]:
        """One for each of a mention's ids. Lacking any, an abbreviation and its long form are one, with their ids."""
        own = _concepts(entity)
        (kind, known, text), name, _, _ = own[0]
        return own if known else self._defined.get((kind, name)) or self._defined.get((kind, text)) or own

    def in_full(self, entity: Entity) -> Entity:
        """For either mention of "calcineurin (CN)", the long one, with the ids that either has. For another, itself."""
        return self._bracketed.get(entity.id, entity)

    def named(self, ref: str, kind: str = "") -> list[Concept]:
        """What a relation of concepts means by an id or a list of ids. One that no mention has is its own name."""
        if concept := self._mentioned(ref):
            return [concept]
        found = [concept for each in split_refs(ref) if (concept := self._mentioned(each))]
        if found and len(found) == len(split_refs(ref)):
            return found
        known = _id(kind, ref)
        kind = kind or _KINDS.get(known.partition(":")[0], "")
        return [Concept((kind, known, ""), ref, kind, ref)]

    def mentions(self, concept: Concept, within: Span) -> list[Entity]:
        every = self._mentions.get(concept.identity, [])
        start, end = within
        first, last = bisect_left(every, start, key=_START), bisect_left(every, end, key=_START)
        return [entity for entity in every[first:last] if entity.end <= end]

    def _mentioned(self, ref: str) -> Concept | None:
        return self._by_name.get(ref) or self._by_name.get(_id("GENE", ref))

    @cached_property
    def _in_order(self) -> list[Entity]:
        return sorted(self._document.entities, key=_SPAN)

    @cached_property
    def _mentions(self) -> dict[tuple[str, str, str], list[Entity]]:
        found = defaultdict(list)
        for entity in self._in_order:
            for identity in {concept.identity for concept in self.of(entity)}:
                found[identity].append(entity)
        return found

    @cached_property
    def _by_name(self) -> dict[str, Concept]:
        """By each spelling of an id, or else by the text. A bare number is a gene's before it is a species'."""
        found: dict[str, Concept] = {}
        order = sorted(mentions_of(self._document), key=lambda e: (common_type(e.type) == "SPECIES", e.start, e.end))
        for entity in reversed(order):  # so that the first decides
            for concept in reversed(self.of(entity)):
                found[concept.ref] = found[concept.identity[1]] = found["" if entity.refs else entity.text] = concept
        found.pop("", None)
        return found

    @cached_property
    def _pairs(self) -> list[tuple[Entity, Entity]]:
        """Each long form and abbreviation of which one is in brackets after the other."""
        text, pairs = self._document.text, []
        bracketed = {(e.start, common_type(e.type)): e for e in self._in_order if _CLOSES.match(text, e.end)}
        for outer in reversed(self._in_order):
            place = (opening := _OPENS.match(text, outer.end)) and (opening.end(), common_type(outer.type))
            if place and (inner := bracketed.get(place)) and (pair := _long_and_short(outer, inner)):
                pairs.append(pair)
        return pairs

    @cached_property
    def _bracketed(self) -> dict[str, Entity]:
        found = {}
        for long, short in self._pairs:  # the earliest and longest comes last, and so decides
            linked = long if _ids(long) or not _ids(short) else replace(long, refs=short.refs, name=short.name)
            found[long.id] = found[short.id] = linked
        return found

    @cached_property
    def _defined(self) -> dict[tuple[str, str], Sequence[Concept]]:
        """By the common type, and an abbreviation as it is written or a long form in lower case."""
        found, defined = {}, abbreviations(self._document)
        ends = {end for _, end in defined.values()}
        linked = {(_SPAN(e), common_type(e.type)): e for e in self._in_order if e.end in ends and _ids(e)}
        for entity in self._in_order if defined else ():  # for a definition whose two forms are not both mentions
            if span := defined.get(name := spelling(entity.text)):
                key = common_type(entity.type), name
                if key not in found or _ids(entity):
                    long = linked.get((span, key[0])) or replace(entity, text=self._document.text[slice(*span)])
                    found[key] = _concepts(long)
        for long, short in self._pairs:
            kind, concepts = common_type(long.type), _concepts(self.in_full(long))
            found[kind, spelling(short.text)] = found[kind, spelling(long.text).casefold()] = concepts
        return found


def _long_and_short(outer: Entity, inner: Entity) -> tuple[Entity, Entity] | None:
    """Where both have ids, those say whether they are one, since brackets may hold an example or a synonym."""
    first, second = _ids(outer), _ids(inner)
    if first and second and first != second:
        return None
    before, inside = spelling(outer.text), spelling(inner.text)
    shorts = _short_forms(before, inside)
    if before in shorts:
        return inner, outer
    return (outer, inner) if inside in shorts or (first and second) else None


@_recent
def _short_forms(before: str, inside: str) -> frozenset[str]:
    series = f" {match[1]}" if (match := _SERIES.fullmatch(inside)) else ""
    return frozenset(short for end in {"", series} for short in definitions(f"{before}{end} ({inside})"))


@_recent
def _id(kind: str, ref: str) -> str:
    return current(canonical(kind, ref) or ref)


def _ids(entity: Entity) -> set[str]:
    return {concept.identity[1] for concept in _concepts(entity)} - {""}


def _concepts(entity: Entity) -> Sequence[Concept]:
    """One for each of a mention's ids, however they are spelt. Lacking ids, mentions of one type and text are one."""
    return _meant(entity.type, entity.text, tuple(entity.refs), entity.name)


@_recent
def _meant(type: str, mention: str, refs: tuple[str, ...], names: str | None) -> Sequence[Concept]:
    kind, text = common_type(type), spelling(mention)
    concepts = tuple(
        Concept((kind, current(known), ""), name or text, type, ref)
        for ref, name in Entity("", type, 0, 0, mention, refs, name=names).named_refs()
        if (known := canonical(kind, ref))
    )
    return concepts or (Concept((kind, "", text.casefold()), text, type, ""),)
