"""GAD as BioBERT released it: one sentence a row, with its gene and its disease masked, and a label."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from bioglean.document import SENTENCE, Document, Entity, Relation, Section
from bioglean.formats.lines import SEPARATORS, at_line, read_lines, split_fields

#: Label 1: curators recorded the pair, whether as associated or as not associated.
RECORDED = "recorded"
MASKS = {"GENE": "@GENE$", "DISEASE": "@DISEASE$"}
_LABELS = {"0": False, "1": True, "0.0": False, "1.0": True}
log = logging.getLogger(__name__)


def read_gad(path: Path | str) -> Iterator[Document]:
    """Each row as a document. Row 17 of `3/test.tsv`, counted from 0 or by its index column, has the id `3-test-17`."""
    path = Path(path)
    fold = path.absolute().parent.name
    prefix = f"{fold}-{path.stem}" if fold.isdecimal() else path.stem
    for place, (number, row) in enumerate(_rows(path)):
        with at_line(path, number):
            document = _document(f"{prefix}-{row.get('index', place)}", row["sentence"], row["label"])
        yield document


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """A header says what the separator and the columns are. Without one, the first row shows them."""
    lines = list(read_lines(path))
    separator, columns = "\t", ["sentence", "label"]
    for place, (_, line) in enumerate(lines):
        if any(mask in line for mask in MASKS.values()):
            separator = before_label[1] if (before_label := re.search(r'([;|,])"?[01]"?$', line)) else "\t"
            if re.match(rf"\d+[{separator}]", line):
                columns.insert(0, "index")
            break
        if header := _header(line):
            if place:
                log.warning("%s: skipped %d lines above the header", path, place)
            (separator, columns), lines = header, lines[place + 1 :]
            break
    for number, line in lines:
        fields = split_fields(line, separator)
        if not any(fields):
            continue
        with at_line(path, number):
            if len(fields) < len(columns) or any(fields[len(columns) :]):
                wanted = f"{len(columns)} fields ({', '.join(columns)}) separated by {separator!r}"
                raise ValueError(f"expected {wanted}, but found {len(fields)}")
        yield number, dict(zip(columns, fields, strict=False))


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
