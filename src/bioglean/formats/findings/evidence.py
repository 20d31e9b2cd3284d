"""Findings as tables for a spreadsheet: one row for each, or one for each pair of entities."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from bioglean.document import Document, Entity
from bioglean.formats.findings.statements import NEGATION, SPECULATION, Finding, Party, findings, parts_of, spelt_out
from bioglean.formats.lines import BOM
from bioglean.formats.losses import Output

_MENTION = ("", "_type", "_start", "_end", "_ids")
COLUMNS = (
    *("document", "head", "label", "tail", "type", "score", "negation", "speculation", "sentence"),
    *(side + part for side in ("head", "tail") for part in _MENTION[1:]),
    *("sentence_start", "sentence_end", "event_id", "event", "trigger", "trigger_start", "trigger_end", "model"),
)
PAIR_COLUMNS = (
    *("head", "label", "tail", "type", "sentences", "documents", "best_score"),
    *("head_type", "head_ids", "tail_type", "tail_ids", "best_document", "best_sentence"),
)
_BREAKS = re.compile(r"[\x00-\x1f\x85\u2028\u2029]")
_FORMULA = re.compile(r"\s*[=+@-]")
_SEVERAL = " | "


def csv_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    return evidence_chunks(documents, output, ",")


def evidence_chunks(documents: Iterable[Document], output: Output, separator: str = "\t") -> Iterator[str]:
    yield _header(COLUMNS, separator)
    for document in output.losses.without(documents, "relations between concepts"):
        yield _lines(_evidence(document), separator)


def _evidence(document: Document) -> Iterator[Sequence[object]]:
    parts = parts_of(document) if document.events else {}
    for found in findings(document):
        (head, *about_head), (tail, *about_tail) = _mentions(found.heads), _mentions(found.tails)
        marks = ["negated" if found.has(NEGATION) else "", "speculated" if found.has(SPECULATION) else ""]
        about_event: list[object] = [""] * 5
        if event := found.event:
            about_event = [
                event.id,
                spelt_out(event, parts),
                event.trigger.text,
                event.trigger.start,
                event.trigger.end,
            ]
        sentence = document.text[slice(*found.sentence)]
        claim = [document.id, head, found.label, tail, found.type, found.score, *marks, sentence]
        yield [*claim, *about_head, *about_tail, *found.sentence, *about_event, found.model]


def _mentions(parties: Sequence[Party]) -> Sequence[object]:
    """Text, type, start, end and ids. Where an event has several themes, each cell lists them in the same order."""
    cells = [(e.text, e.type, e.start, e.end, ",".join(e.refs)) for e in (party.entity for party in parties)]
    if len(cells) == 1:
        return cells[0]
    return [_SEVERAL.join(map(str, column)) if any(column) else "" for column in zip(*cells, strict=True)] or [""] * 5


@dataclass(slots=True)
class _Tally:
    sentences: int = 0
    documents: int = 0
    score: float | None = None
    #: The mentions, the document and the sentence of the best evidence.
    best: tuple[Entity, Entity, str, str] | None = None


def pair_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    """Two mentions are of one entity if they have the same type and database ids or, lacking ids, the same text."""
    separator = "," if output.suffix == ".csv" else "\t"
    tallies: dict[tuple[Hashable, Hashable, str, str], _Tally] = {}
    for document in output.losses.without(documents, "relations between concepts"):
        counted: set[Hashable] = set()
        for found in findings(document):
            pairs = _pairs(found)
            output.losses.left_out["events that join no two entities"] += not pairs
            for head, tail in pairs:
                key = _identity(head.entity), _identity(tail.entity), found.type, found.label_for(head, tail)
                tally = tallies.setdefault(key, _Tally())
                tally.documents += key not in counted
                tally.sentences += (key, found.sentence) not in counted
                counted.update([key, (key, found.sentence)])
                if tally.best is None or (found.score or 0) > (tally.score or 0):
                    tally.score = found.score
                    tally.best = head.entity, tail.entity, document.id, document.text[slice(*found.sentence)]
    yield _header(PAIR_COLUMNS, separator)
    ranked = sorted(tallies.items(), key=lambda item: (-item[1].documents, -item[1].sentences, -(item[1].score or 0)))
    for (*_, kind, label), tally in ranked:
        assert tally.best
        first, second, *evidence = tally.best
        counts = [tally.sentences, tally.documents, tally.score]
        about = [first.type, ",".join(first.refs), second.type, ",".join(second.refs)]
        yield _lines([[first.text, label, second.text, kind, *counts, *about, *evidence]], separator)


def _pairs(found: Finding) -> list[tuple[Party, Party]]:
    """Each cause with each theme. With no cause, the themes of a Binding pair up, in no direction."""
    if found.heads or any(party.through for party in found.tails):
        return list(product(found.heads, found.tails))
    return list(combinations(sorted(found.tails, key=lambda party: _identity(party.entity)), 2))


def _identity(entity: Entity) -> tuple[str, tuple[str, ...], str]:
    return entity.type, tuple(sorted(entity.refs)), "" if entity.refs else " ".join(entity.text.casefold().split())


def _header(columns: Sequence[str], separator: str) -> str:
    """Excel opens a .csv as UTF-8 only if it starts with a byte order mark."""
    return (BOM if separator == "," else "") + _lines([columns], separator)


def _lines(rows: Iterable[Sequence[object]], separator: str) -> str:
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(map(as_cell, row) for row in rows)
    return stream.getvalue()


def as_cell(value: object) -> object:
    """One line, of the same length. What a spreadsheet would run as a formula gets an apostrophe before it."""
    if not isinstance(value, str) or not value:
        return value
    text = value if value.isprintable() else _BREAKS.sub(" ", value)
    return "'" + text if _FORMULA.match(text) else text
