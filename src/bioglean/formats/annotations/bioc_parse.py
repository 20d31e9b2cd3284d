"""A BioC document, in the shape of BioC's JSON, into a `Document`."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

from bioglean.document import SENTENCE, Argument, ConceptRelation, Document, Entity, Event, Relation, Section, Trigger
from bioglean.formats.annotations.refs import split_refs
from bioglean.formats.checks import check_document, check_mention, check_references, enclosing, spells
from bioglean.formats.losses import Losses
from bioglean.formats.source import LIMIT, TOO_LONG

Record = dict[str, Any]
#: The role of the node that makes a relation an event, and the type of a relation that groups equivalents.
TRIGGER, EQUIV = "Trigger", "Equiv"
_ID_KEYS = ("identifier", "mesh", "concept_id", "ncbi gene", "normalized_id", "cui")
#: The infons in which BioRED, PubTator 3, BC5CDR and BioCreative VI's interaction track name two concepts.
_CONCEPT_KEYS = (("entity1", "entity2"), ("role1", "role2"), ("chemical", "disease"), ("gene1", "gene2"))


def bioc_document(record: Record, losses: Losses) -> Document:
    if not record.get("passages") or record.get("id") is None:
        raise ValueError("not a BioC document: it needs an id and a passage")
    try:
        document = _document(record, losses)
        check_document(document)
    except KeyError as error:
        raise ValueError(f"document {record['id']}: a part of it has no {error.args[0]}") from None
    except (TypeError, AttributeError, OverflowError):
        raise ValueError(f"document {record['id']}: a value is missing, or not of the kind that BioC has") from None
    except ValueError as error:
        raise ValueError(f"document {record['id']}: {error}") from None
    return document


def _document(record: Record, losses: Losses) -> Document:
    passages = record["passages"]
    parts = [record, *(part for passage in passages for part in (passage, *_list(passage, "sentences")))]
    text, sections = _text(passages, losses)
    annotations = [each for part in parts for each in _list(part, "annotations")]
    names = Counter(str(each["id"]) for each in annotations if each.get("id") not in (None, ""))
    terms: dict[str, Entity] = {}
    for place, annotation in enumerate(annotations, 1):
        name = str(annotation.get("id"))
        if names[name] != 1:  # BioC asks for no ids, and some files count from 0 in each passage
            name = f"{name}#{place}" if names[name] else f"#{place}"
        if entity := _entity(name, annotation, text, losses):
            terms[name] = entity
    document = Document(str(record["id"]).strip(), text, sections=sections, metadata=dict(record.get("infons") or {}))
    return _with_relations(document, terms, [each for part in parts for each in _list(part, "relations")], losses)


def _text(passages: list[Record], losses: Losses) -> tuple[str, tuple[Section, ...]]:
    """Each passage or sentence lies at its offset, with spaces before it."""
    pieces, sections, end = [], [], 0
    for passage in sorted(passages, key=_offset):
        infons, start = _infons(passage), _offset(passage)
        sentences = sorted(_list(passage, "sentences"), key=_offset)
        for piece in [passage] if passage.get("text") else sentences:
            if content := piece.get("text"):
                if (at := _offset(piece)) < end:
                    raise ValueError(f"the passage at {at} starts inside the one before it, which ends at {end}")
                if at + len(content) > LIMIT:
                    raise ValueError(TOO_LONG)
                pieces.append(" " * (at - end) + content)
                end = at + len(content)
        kind = infons.pop("type", None) or infons.pop("section_type", None)
        if start < end and (kind or len(passages) > 1):
            sections.append(Section(str(kind or "passage"), start, end))
        sections += [Section(SENTENCE, _offset(s), _offset(s) + len(s["text"])) for s in sentences if s.get("text")]
        losses.left_out["infons of passages, other than the type"] += len(infons)
    return "".join(pieces), tuple(sections)


def _entity(name: str, annotation: Record, text: str, losses: Losses) -> Entity | None:
    infons = _infons(annotation)
    spans = [(_offset(at), _offset(at) + _whole(at, "length")) for at in _list(annotation, "locations")]
    if all(start == end for start, end in spans):
        losses.left_out["annotations that mark no text"] += 1
        return None
    if not (kind := infons.pop("type", None)):
        raise ValueError(f"the annotation {name} has no type")
    (start, end), mention = enclosing(spans), " ".join(text[a:b] for a, b in spans)
    if not spells(text, start, end, stated := annotation.get("text") or mention):
        check_mention(f"the annotation {name}", stated, spans, text)
    refs = split_refs(next((str(infons.pop(key)) for key in _ID_KEYS if infons.get(key)), ""))
    given = infons.pop("given", None) != "false"
    losses.left_out["infons of annotations, other than type and identifier"] += sum(map(bool, infons.values()))
    return Entity(name, str(kind), start, end, mention, refs, tuple(spans) if spans[1:] else (), given)


def _with_relations(document: Document, terms: dict[str, Entity], records: list[Record], losses: Losses) -> Document:
    """BioC's relations stand for four things: relations of concepts, events, equivalents, and relations of mentions."""
    concepts, events, equivalents, relations = [], [], [], []
    triggers = set()
    for place, record in enumerate(records, 1):
        infons = _infons(record)
        kind = str(infons.get("type") or infons.get("relation") or "relation")
        score, model = _score(infons.get("score")), str(infons["model"]) if infons.get("model") else None
        nodes = [Argument(str(node.get("role") or ""), str(node["refid"])) for node in _list(record, "nodes")]
        if keys := next((keys for keys in _CONCEPT_KEYS if all(infons.get(key) for key in keys)), None):
            head, tail = (_concept(infons[key], typed=key.startswith("role")) for key in keys)
            concepts.append(ConceptRelation(kind, head, tail, str(infons.get("novel") or "") or None, score))
        elif trigger := next((node for node in nodes if node.role.title() == TRIGGER), None):
            name = str(record.get("id") or f"E#{place}")
            check_references(name, [trigger.ref], terms)
            term, arguments = terms[trigger.ref], tuple(node for node in nodes if node is not trigger)
            words = Trigger(term.start, term.end, document.text[term.start : term.end])
            events.append(Event(name, kind, words, arguments, tuple(infons.get("modifiers", "").split()), score, model))
            triggers.add(trigger.ref)
        elif kind == EQUIV:
            equivalents.append(tuple(node.ref for node in nodes))
        elif len(nodes) == 2 and all(node.ref in terms for node in nodes):
            first, second = reversed(nodes) if nodes[0].role.lower() == "arg2" else nodes
            relations.append(Relation(kind, first.ref, second.ref, score, model))
        else:
            losses.left_out["relations that join neither two mentions nor two concepts"] += 1
    triggers -= {argument.ref for event in events for argument in event.arguments}
    triggers.difference_update(*equivalents, *((relation.head, relation.tail) for relation in relations))
    return replace(
        document,
        entities=tuple(term for term in terms.values() if term.id not in triggers),
        relations=tuple(relations),
        events=tuple(events),
        equivalents=tuple(equivalents),
        concept_relations=tuple(concepts),
    )


def _concept(value: Any, typed: bool) -> str:
    """PubTator 3 gives a concept as `Chemical|MESH:D001241` in XML, and as an object in JSON."""
    if isinstance(value, dict):
        return str(value["identifier"])
    return str(value).split("|", 1)[-1] if typed else str(value)


def _list(record: Record, key: str) -> list[Record]:
    return record.get(key) or []


def _infons(record: Record) -> dict[str, Any]:
    return {key.lower(): value for key, value in (record.get("infons") or {}).items()}


def _offset(record: Record) -> int:
    return _whole(record, "offset")


def _whole(record: Record, key: str) -> int:
    if not (digits := str(record[key]).strip().removesuffix(".0")).isdecimal():
        raise ValueError(f"the {key} {digits!r} is not a whole number from 0 up")
    return int(digits)


def _score(value: Any) -> float | None:
    if value in (None, ""):
        return None
    if not math.isfinite(score := float(value)):
        raise ValueError(f"the score {value!r} is not a number")
    return score
