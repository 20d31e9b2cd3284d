"""Findings as a table for a spreadsheet, with a row for each."""

from collections.abc import Iterable, Iterator, Sequence

from bioglean.document import NEGATION, SPECULATION, Document
from bioglean.formats.findings.cells import header, lines
from bioglean.formats.findings.concepts import Concept, spelling
from bioglean.formats.findings.finding import Finding, Party
from bioglean.formats.findings.statements import (
    findings,
    parts_of,
    spelt_out,
    versions_of,
    year_of,
)
from bioglean.formats.losses import Output

_MENTION = ("", "_type", "_start", "_end", "_ids")
COLUMNS = (
    *("document", "head", "label", "tail", "type", "score", "negation", "speculation", "sentence"),
    *(side + part for side in ("head", "tail") for part in _MENTION[1:]),
    *("sentence_start", "sentence_end", "event_id", "event", "trigger", "trigger_start", "trigger_end", "model"),
    *("year", "part", "head_name", "tail_name", "vocabularies"),
    *("subtype", "effect", "mechanism", "directed", "finding"),
    *("head_site", "tail_site", "location"),
)


def csv_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    return evidence_chunks(documents, output, ",")


def evidence_chunks(documents: Iterable[Document], output: Output, separator: str = "\t") -> Iterator[str]:
    yield header(COLUMNS, separator)
    for document in documents:
        yield lines(evidence_rows(document, output.mentions), separator)


def evidence_rows(document: Document, mentions: bool = False) -> Iterator[Sequence[object]]:
    return rows_for(findings(document, mentions), document, mentions)


def rows_for(some: Iterable[Finding], document: Document, mentions: bool = False) -> Iterator[Sequence[object]]:
    parts, year, versions = parts_of(document) if document.events else {}, year_of(document), versions_of(document)
    for found in some:
        (head, *about_head, head_name), (tail, *about_tail, tail_name) = _sides(found)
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
        claim = [document.id, head, found.label, tail, found.type, found.score, *marks, found.quote(document)]
        quoted = (found.excerpts[0][0], found.excerpts[-1][1]) if found.excerpts else ("", "")
        source = found.model, year, found.part, head_name, tail_name, versions
        directed = "" if mentions else "yes" if found.directed else "no"
        meaning = found.subtype, found.effect, found.mechanism, directed, found.key
        yield [*claim, *about_head, *about_tail, *quoted, *about_event, *source, *meaning, *found.sites, found.location]


def _sides(found: Finding) -> Iterable[Sequence[object]]:
    sides = found.heads, found.tails
    return map(_concept, found.concepts, sides) if found.concepts else map(_mention, sides)


def _concept(concept: Concept, parties: Sequence[Party]) -> Sequence[object]:
    """As its first mention in the strongest sentence that has one, with this id alone."""
    if not parties:
        return concept.name, concept.type, "", "", concept.ref, ""
    entity = parties[0].entity
    name = dict(entity.named_refs()).get(concept.ref)
    return spelling(entity.text), entity.type, entity.start, entity.end, concept.ref, name


def _mention(parties: Sequence[Party]) -> Sequence[object]:
    """Text, type, start, end, ids and name."""
    if not parties:
        return [""] * 6
    e = parties[0].entity
    return spelling(e.text), e.type, e.start, e.end, ",".join(e.refs), e.name or ""
