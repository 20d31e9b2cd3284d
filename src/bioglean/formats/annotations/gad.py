"""GAD as BioBERT released it: one sentence a row, with its gene and its disease masked, and a label."""

import logging
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from bioglean.document import SENTENCE, Document, Entity, Relation, Section
from bioglean.formats.annotations.saved_rows import unfloated
from bioglean.formats.lines import SEPARATORS, STRICT, Head, Line, Options, check_text, raw_lines, split_fields
from bioglean.formats.source import Readable, opened

#: Label 1: curators recorded the pair, whether as associated or as not associated.
RECORDED = "recorded"
MASKS = {"GENE": "@GENE$", "DISEASE": "@DISEASE$"}
_LABELS = {"0": False, "1": True}
_TOP = 100  # the lines in which a header is looked for
log = logging.getLogger(__name__)


def is_gad(head: Head) -> bool:
    table = head.suffix in (".csv", ".tsv", ".tab")
    return any(MASKS["GENE"] in line and (table or "\t" in line) for line in head.lines[:5])


def read_gad(file: Readable, options: Options = STRICT) -> Iterator[Document]:
    """Each row as a document. Row 17 of `3/test.tsv`, counted from 0 or by its index column, has the id `3-test-17`."""
    with opened(file) as source:
        fold, stem = source.path.absolute().parent.name, source.name.stem
        prefix = f"{fold}-{stem}" if fold.isdecimal() else stem
        separator, columns, lines = _layout(source.path, raw_lines(source, options.encoding))
        rows = ((number, fields) for number, line in lines if any(fields := split_fields(line, separator)))
        for place, (number, fields) in enumerate(rows):
            with options.document(source.path, number):
                check_text("".join(fields))
                if len(fields) < len(columns) or any(fields[len(columns) :]):
                    wanted = f"{len(columns)} fields ({', '.join(columns)}) separated by {separator!r}"
                    raise ValueError(f"expected {wanted}, but found {len(fields)}")
                row = dict(zip(columns, fields, strict=False))
                name = f"{prefix}-{unfloated(row.get('index', str(place)))}"
                yield _document(name, row["sentence"], unfloated(row["label"]))


def _layout(path: Path, lines: Iterator[Line]) -> tuple[str, list[str], Iterator[Line]]:
    """A header says what the separator and the columns are. Without one, the first row shows them."""
    top = list(islice(lines, _TOP))
    separator, columns = "\t", ["sentence", "label"]
    for place, (_, line) in enumerate(top):
        if any(mask in line for mask in MASKS.values()):
            separator = before_label[1] if (before_label := re.search(r'([;|,])"?[01]"?$', line)) else "\t"
            if re.match(rf"\d+[{separator}]", line):
                columns.insert(0, "index")
            break
        if header := _header(line):
            if place:
                log.warning("%s: skipped %d lines above the header", path, place)
            (separator, columns), top = header, top[place + 1 :]
            break
    return separator, columns, chain(top, lines)


def _header(line: str) -> tuple[str, list[str]] | None:
    for separator in SEPARATORS:
        columns = split_fields(line.lower(), separator)
        if {"sentence", "label"} <= set(columns):
            return separator, columns
    return None


def _document(name: str, sentence: str, label: str) -> Document:
    entities = []
    for number, (kind, mask) in enumerate(MASKS.items(), 1):
        found = list(re.finditer(re.escape(mask), sentence))
        if len(found) != 1:
            raise ValueError(f"the sentence has {mask} {len(found)} times, and a row is about exactly one pair")
        entities.append(Entity(f"T{number}", kind, *found[0].span(), mask))
    if label not in _LABELS:
        raise ValueError(f"the label is {label!r}, not 0 or 1")
    relations = (Relation(RECORDED, "T1", "T2"),) if _LABELS[label] else ()
    return Document(name, sentence, tuple(entities), relations, sections=(Section(SENTENCE, 0, len(sentence)),))
