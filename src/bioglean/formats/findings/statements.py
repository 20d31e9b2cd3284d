"""Relations and events as a reader wants them: in words, with their mentions and their evidence sentence."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import product

from bioglean.document import CID, SEVERAL, ConceptRelation, Document, Entity, Event, Relation
from bioglean.formats.annotations.roles import mentions_of, split_role
from bioglean.formats.citation import citation
from bioglean.formats.findings import event_words, words
from bioglean.formats.findings.concepts import Concept, Concepts, spelling
from bioglean.formats.findings.finding import Finding, Party
from bioglean.formats.findings.places import Places, digest, excerpts, merged
from bioglean.formats.findings.strands import DEPTH, Unravelled, Unraveller, span_of
from bioglean.text.sentences import analysed

MENTIONED = words.Meaning("is mentioned")
#: Of two concepts in no direction, that whose kind comes first here is the head.
_ORDER = {"CHEMICAL": 0, "VARIANT": 1, "GENE": 2, "DISEASE": 3}


def findings(document: Document, mentions: bool = False) -> Iterator[Finding]:
    """Its relations, events and relations of concepts, or else its mentions."""
    if document.entities if mentions else has_findings(document):
        yield from Reader(document).mentions if mentions else Reader(document).findings


def has_findings(document: Document) -> bool:
    return bool(document.relations or document.events or document.concept_relations)


class Reader:
    """Turns one document's annotations into findings."""

    def __init__(self, document: Document, shown: Container[str] = ()) -> None:
        """The events whose ids are `shown` are findings even where a larger one says all."""
        self._always = shown
        self.document = document = document if document.analysis else analysed(document)
        self.places, self._parts, self.concepts = Places(document), parts_of(document), Concepts(document)
        #: A sentence's findings have the same keys in a paper's abstract and in its full text.
        self._paper = str(document.metadata.get("pmid") or document.id)
        self._unravel, self._keys = Unraveller(self._parts, self.concepts), dict[str, str]()

    @cached_property
    def findings(self) -> list[Finding]:
        """The events in which nothing acts come last."""
        document = self.document
        events = list(_folded(each for event, own in self._shown() for each in self._event(event, own)))
        found = [*_folded(map(self._relation, document.relations)), *(each for each in events if each.heads)]
        found += (each for r in document.concept_relations for each in self.of(r))
        return _numbered([*found, *(each for each in events if not each.heads)])

    @property
    def mentions(self) -> list[Finding]:
        return _numbered(map(self._mention, sorted(mentions_of(self.document), key=span_of)))

    def of(self, annotation: Relation | Event | ConceptRelation) -> list[Finding]:
        """Before any is folded: one for each strand of an event, and for each id that a relation of concepts lists."""
        if isinstance(r := annotation, ConceptRelation):
            kinds = ("CHEMICAL", "DISEASE") if r.type == CID else ("", "")
            return [self._concepts(r, *ends) for ends in product(*map(self.concepts.named, (r.head, r.tail), kinds))]
        return [
            found for found, _ in (self._event(r, self._unravel(r)) if isinstance(r, Event) else [self._relation(r)])
        ]

    def _mention(self, entity: Entity) -> Finding:
        key = digest(self._paper, "mention", entity.type, self.places.describe(span := span_of(entity)))
        place = self.places.locate([span])
        return Finding(key, entity.type, MENTIONED, (Party(entity),), (), entity.score, entity.model, *place)

    def _relation(self, r: Relation) -> tuple[Finding, list[str]]:
        head, tail = self._parts[r.head], self._parts[r.tail]
        assert isinstance(head, Entity) and isinstance(tail, Entity)
        if self.concepts.in_full(head).id != self.concepts.in_full(tail).id:
            head, tail = self.concepts.in_full(head), self.concepts.in_full(tail)
        spans = [span_of(head), span_of(tail)]
        key = digest(self._paper, "relation", r.type, *map(self.places.describe, spans))
        claim = key, r.type, words.of_relation(r.type, r.subtype), (Party(head),), (Party(tail),), r.score, r.model
        return Finding(*claim, *self.places.locate(spans), modifiers=r.modifiers, subtype=r.subtype), [r.head, r.tail]

    def _shown(self) -> list[tuple[Event, Unravelled]]:
        """The events, less those of which a larger one says all."""
        events = [(event, self._unravel(event)) for event in self.document.events]
        taken = {argument.ref for event, _ in events for argument in event.arguments}
        passed = {name for event, own in events if own.complete or event.id not in taken for name in own.passed}
        said = {self._key(event) for event, own in events if event.id in passed and not own.complete}
        return [(event, own) for event, own in events if self._key(event) not in said or event.id in self._always]

    def _event(self, event: Event, own: Unravelled) -> Iterator[tuple[Finding, list[str]]]:
        """It is as sure as the least sure event in it."""
        terms = below(event, self._parts)
        events = [each for each in terms if isinstance(each, Event)]
        score = min((each.score for each in events if each.score is not None), default=None)
        rests_on, mentions = tuple(map(self._key, events)), sorted(e.id for e in terms if isinstance(e, Entity))
        for head, tail, chain, modifiers, location in own.strands:
            heads, tails = ((Party(end.entity, SEVERAL.join(end.sites)),) if end else () for end in (head, tail))
            spans = [span_of(party.entity) for party in heads + tails]
            key = rests_on[0] if own.single else digest(rests_on[0], *map(self.places.describe, spans))
            claim = key, event.type, event_words.read(chain).meaning, heads, tails, score, event.model
            place = self.places.locate([*map(span_of, terms), *spans])
            directed = bool(heads) and (not chain.joined or event.type == "Conversion")
            yield Finding(*claim, *place, event, modifiers, None, directed, None, chain, location, rests_on), mentions

    def _key(self, event: Event) -> str:
        if event.id not in self._keys:
            inner = sorted(self._outline(each) for each in below(event, self._parts)[1:] if isinstance(each, Event))
            self._keys[event.id] = digest(self._paper, "event", self._outline(event), *inner)
        return self._keys[event.id]

    def _outline(self, event: Event) -> str:
        """An event and what it takes, with no ids and in no order."""
        arguments = sorted(f"{split_role(a.role)[0]} {self._describe(self._parts[a.ref])}" for a in event.arguments)
        return "\t".join([self._describe(event), *arguments])

    def _describe(self, part: Entity | Event) -> str:
        if isinstance(part, Entity):
            return self.places.describe(span_of(self.concepts.in_full(part)))
        return f"{part.type} {self.places.describe(span_of(part))}"

    def _concepts(self, r: ConceptRelation, head: Concept, tail: Concept) -> Finding:
        directed = words.is_directed(r.type, r.directed)
        if not directed and r.type in words.CONCEPT_TYPES:
            head, tail = sorted((head, tail), key=lambda c: (_ORDER.get(c.identity[0], len(_ORDER)), c.identity))
        within = [[self.concepts.mentions(each, span) for span in r.evidence] for each in (head, tail)]
        heads, tails = (tuple(dict.fromkeys(Party(entity) for own in side for entity in own)) for side in within)
        sentences = zip(r.evidence, *within, strict=True)
        quoted = merged([each for span, a, b in sentences for each in excerpts(span, list(map(span_of, a + b)))])
        place = (r.evidence[0], quoted, self.places.part(r.evidence[0][0])) if r.evidence else ((0, 0), (), None)
        key = digest(self._paper, "concepts", r.type, *sorted("".join(c.identity[1:]) for c in (head, tail)))
        meaning = words.of_concepts(r.type, head.identity[0], tail.identity[0], directed)
        claim = key, r.type, meaning, heads, tails, r.score, r.model
        return Finding(*claim, *place, modifiers=r.modifiers, directed=directed, concepts=(head, tail))


def _folded(found: Iterable[tuple[Finding, list[str]]]) -> Iterator[Finding]:
    """Each comes with its mentions' ids. Of those that differ only by a name and its abbreviation, the best stays."""
    groups = defaultdict(list)
    for each in found:
        groups[each[0].key].append(each)
    for group in groups.values():
        _, best = max(group, key=lambda each: each[0].score or 0)
        yield from (finding for finding, mentions in group if mentions == best)


def _numbered(found: Iterable[Finding]) -> list[Finding]:
    """Exact twins, such as two models give, get `-2` and so on after their key."""
    seen, numbered = dict[str, int](), []
    for each in found:
        seen[each.key] = count = seen.get(each.key, 0) + 1
        numbered.append(each if count == 1 else each._replace(key=f"{each.key}-{count}"))
    return numbered


def year_of(document: Document) -> int | None:
    return citation(date=str(document.metadata.get("year"))).get("year")


def versions_of(document: Document) -> str:
    """Those of the vocabularies that its ids came from."""
    return str(document.metadata.get("vocabularies", ""))


def parts_of(document: Document) -> dict[str, Entity | Event]:
    return {entity.id: entity for entity in document.entities} | {event.id: event for event in document.events}


def below(event: Event, parts: Mapping[str, Entity | Event]) -> list[Entity | Event]:
    """The event, and all that it takes down to `DEPTH`, each once."""
    found: dict[str, Entity | Event] = {event.id: event}
    level = [event]
    for _ in range(DEPTH):
        new = {a.ref: parts[a.ref] for outer in level for a in outer.arguments if a.ref not in found}
        found |= new
        if not (level := [part for part in new.values() if isinstance(part, Event)]):
            break
    return list(found.values())


def event_verb(event: Event) -> str:
    """`no positive regulation`, `possible binding`"""
    return words.Meaning(event_words.name_of(event.type)).verb(event.modifiers)


def spelt_out(event: Event, parts: Mapping[str, Entity | Event], seen: set[str] | None = None, depth: int = 1) -> str:
    """`Regulation(Cause: IL-2, Theme: Binding[Negation](Theme: p53))`. An event that was spelt already is its id."""
    seen = seen or {event.id}
    arguments = []
    for argument in event.arguments:
        part = parts[argument.ref]
        if isinstance(part, Entity):
            filler = spelling(part.text)
        elif part.id in seen or depth == DEPTH:
            filler = part.id
        else:
            seen.add(part.id)
            filler = spelt_out(part, parts, seen, depth + 1)
        arguments.append(f"{argument.role}: {filler}")
    return event.type + "".join(f"[{modifier}]" for modifier in event.modifiers) + f"({', '.join(arguments)})"
