"""From a document with its findings to its rows in the tables, and back."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from bioglean.corpora.vocabularies.spelling import keys
from bioglean.database.judging import Verdicts, base, judged, verdict_on
from bioglean.database.schema import REJECTED, UNJUDGED
from bioglean.document import Document, Part
from bioglean.formats.annotations.jsonl import to_document, to_line
from bioglean.formats.annotations.roles import mentions_of
from bioglean.formats.citation import citation
from bioglean.formats.findings import evidence
from bioglean.formats.findings.claims import Claim, claims
from bioglean.formats.findings.concepts import Concepts, spelling
from bioglean.formats.findings.finding import Finding
from bioglean.formats.findings.pairs import end_columns, node, own_columns
from bioglean.formats.findings.papers import member
from bioglean.formats.findings.statements import Reader, has_findings, year_of
from bioglean.formats.sql import Row


@dataclass(frozen=True, slots=True)
class Stored:
    """A document as the models left it, with the hash of what they were shown, their recipe and their versions."""

    document: Document
    content: int
    recipe: str
    model_version: str


def stored_document(text: str | None, annotations: str) -> Document:
    return to_document(json.loads(annotations) | {"text": text or ""})


@lru_cache(maxsize=2048)
def spelling_key(name: str) -> str:
    """What the spellings of a name share, such as COX-2 and Cox2."""
    return keys(name, "GENE")[0] or name.casefold()


def rows_of(stored: Stored, verdicts: Verdicts) -> dict[str, list[Row]]:
    """By table, and without their record's number. A claim has only its own columns and its finding's `place`."""
    reader = Reader(stored.document) if has_findings(stored.document) else None
    found = _with_verdicts(reader, verdicts) if reader else []
    return {
        "documents": [_document(stored)],
        "mentions": list(_mentions(stored.document, reader.concepts if reader else Concepts(stored.document))),
        "findings": [row | {"place": at, "model_version": stored.model_version} for at, (row, _) in enumerate(found)],
        "claims": [claim | {"place": at} for at, (_, own) in enumerate(found) for claim in own],
    }


def _document(stored: Stored) -> Row:
    document, metadata = stored.document, stored.document.metadata
    pmid, pmcid, doi = (str(metadata.get(key) or "") for key in ("pmid", "pmcid", "doi"))
    title = next((document.text[each.start : each.end] for each in document.sections if each.part == Part.title), None)
    about = {"year": year_of(document), "journal": str(metadata.get("journal") or ""), "title": title}
    text = {"document": document.id, "text": document.text, "annotations": to_line(replace(document, text="")).strip()}
    made = {"content": stored.content, "recipe": stored.recipe, "model_version": stored.model_version}
    return citation(pmid, pmcid, doi) | about | text | made | member(document, f"content:{stored.content:016x}")


def _mentions(document: Document, concepts: Concepts) -> Iterator[Row]:
    for e in mentions_of(document):
        yield {
            **{"document": document.id, "id": e.id, "type": e.type, "start": e.start, "end": e.end, "text": e.text},
            **{"name": e.name, "score": e.score, "model": e.model, "ids": ",".join(e.refs)},
            **{"nodes": list(map(node, concepts.of(e))), "spelling": spelling_key(spelling(e.text))},
        }


def _with_verdicts(reader: Reader, verdicts: Verdicts) -> list[tuple[Row, list[Row]]]:
    """Each finding with its claims. A relabelled one reads as its new type, and keeps the key that the model's had."""
    given = _found(reader)
    if not any(base(key) in verdicts for each in given for key in (each.found.key, *each.found.rests_on)):
        return [each.rows(UNJUDGED) for each in given]
    now, renamed = judged(reader.document, verdicts)
    before = {each.found.key: each for each in given}
    repeated = {(claim.key, claim.pair) for each in given for claim in each.claims if claim.repeats}
    silent = {key for key, each in before.items() if verdict_on(each.found, verdicts).verdict == REJECTED}

    def key_of(new: str) -> str:
        old, twin = renamed[base(new)], int(new.partition("-")[2] or 1)
        return old[twin - 1] if old[twin - 1 :] else old[0] + new[len(base(new)) :]

    rows = defaultdict(list)
    for each in _found(Reader(now, {each.found.event.id for each in given if each.found.event})):
        if old := before.get(key := key_of(each.found.key)):  # else it was only a part of an event that has gone
            verdict, own = verdict_on(old.found, verdicts).verdict, []
            for claim in each.claims:
                repeats = tuple(other for other in map(key_of, claim.repeats) if other not in silent)
                if verdict == UNJUDGED and not repeats and (key, claim.pair) in repeated:
                    repeats = (key,)  # it only said what has been judged wrong, and never counts
                    silent.add(key)
                own.append(claim._replace(repeats=repeats))
            kept = {"finding": key, "rests_on": old.found.rests_on or None}
            rows[key].append(each._replace(row=each.row | kept, claims=own).rows(verdict))
    # A finding that is not there now has gone with its event, or else has become a part of another of that event's.
    left = {before[key].found.whole for key in rows}
    gone = {key: [each.rows(REJECTED)] for key, each in before.items() if each.found.whole not in left or key in silent}
    return [row for key in before for row in rows.get(key) or gone.get(key, [])]


class _Found(NamedTuple):
    found: Finding
    row: Row
    claims: list[Claim]
    #: Where it joins no two entities, it is listed under each that it has.
    alone: list[Row]

    def rows(self, verdict: str) -> tuple[Row, list[Row]]:
        return self.row | {"verdict": verdict}, list(map(own_columns, self.claims)) or self.alone


def _found(reader: Reader) -> list[_Found]:
    document, own = reader.document, defaultdict(list)
    for claim in claims(document, reader=reader):
        own[claim.key].append(claim)
    every = []
    for found, cells in zip(reader.findings, evidence.rows_for(reader.findings, document), strict=True):
        row = dict(zip(evidence.COLUMNS, cells, strict=True)) | {"rests_on": found.rests_on or None}
        every.append(_Found(found, row, own[found.key], [] if own[found.key] else _alone(found, reader.concepts)))
    return every


def _alone(found: Finding, concepts: Concepts) -> list[Row]:
    ends = [("from", party) for party in found.heads] + [("to", party) for party in found.tails]
    how = {"claim_effect": found.effect, "claim_mechanism": found.mechanism, "claim_type": found.reading.type}
    return [end_columns(end, each) | how for end, party in ends for each in concepts.of(party.entity)] or [how]
