"""A table with a column of text, and perhaps two mentions and a label in each row."""

import logging
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.lines import (
    NOT_TEXT,
    SEPARATORS,
    Head,
    Line,
    Options,
    at_line,
    check_text,
    is_text,
    split_fields,
    whole_lines,
)
from bioglean.formats.records.fields import TEXTS, key, keys_of, layout_of, wanted_keys
from bioglean.formats.records.papers import Papers, check_prose
from bioglean.formats.records.rows import Row, rows
from bioglean.formats.source import Source

TOP = 20  # the lines in which a header is looked for
NO_HEADER = "no column is named text, sentence or abstract: name one with --text-column"
_VALUE = re.compile(r"^\d+$|[a-z]{4}\.$|(?: \S+){7}")  # a number, or prose
_TIGHT = re.compile(f"[{SEPARATORS}](?! )")
_ID = re.compile(r"[A-Za-z_:-]{0,12}\d[\w-]{0,40}(?:\.0|\.\d+E\+\d+)?|10\.\d{4,9}/\S+")
_WORDS = re.compile(r"\S\s+\S")
log = logging.getLogger(__name__)


def is_table(head: Head) -> bool:
    """Whether a file that might also be prose starts like a table. Prose has a space after each comma."""
    if head.options.text_column:
        return head.suffix not in (".jsonl", ".json", ".xml", ".pubtator")
    lines = head.lines[:TOP]
    for at, line in enumerate(lines):
        if not _TIGHT.search(line):
            continue
        separator, header = _header(line, head.options) or ("", [])
        if header[1:] and not any(map(_VALUE.search, header)) and f"{separator} " not in line:
            below = "".join(lines[at + 1 : at + 2]).count(separator) >= len(header) - 1
            if (below or not at) if set(TEXTS) & set(keys_of(header)) else (below and header[2:]):
                return not at or "id" in key(line) or bool(header[2:])
    tabs = {line.strip(" ").count("\t") for line in lines[:-1] if not line.startswith("\t")}
    return _is_headless(lines) or (len(lines) > 2 and len(tabs) == 1 and min(tabs) > 1)


def read_table(source: Source, options: Options) -> Iterator[Document]:
    lines = whole_lines(source, options.encoding)
    top = list(islice((line for line in lines if line[1].strip()), 1))
    if not top:
        return
    top += islice(lines, TOP)
    separator, header, body = _find_header(source.path, top, options)
    with Papers(source) as papers:
        found = rows(source.path, chain(body, lines), separator, len(header))
        yield from documents_of(source.path, header, found, options, papers, f" separated by {separator!r}")


def documents_of(
    path: Path, header: list[str], body: Iterable[Row], options: Options, papers: Papers, how: str = "", before: int = 0
) -> Generator[Document, None, int]:
    """The rows below a header, in a text file or a sheet, and then their number. `before` is that of other sheets."""
    place = 0
    with at_line(path, None):
        layout = layout_of(tuple(header), options.text_column, options.id_column)
    needed = layout.places.get("text", layout.places.get("title", 0))
    for place, (number, given) in enumerate(body, 1):
        cells = given + [""] * (len(header) - len(given))
        if "text" not in layout.places:
            with at_line(path, number):
                check_prose(layout, cells)  # a fault of the whole table
        with options.document(path, number):
            check_text("".join(cells))
            if len(given) <= needed or "".join(cells[len(header) :]).strip():
                raise ValueError(f"expected {len(header)} fields{how}, but found {len(given)}")
            if [cell.strip() for cell in cells[: len(header)]] != header:  # as where two files were joined
                others = {name: cell for name, cell in zip(layout.names, cells, strict=False) if cell.strip()}
                yield papers.row(before + place, layout, cells, others)
    return place


def header_among(top: Sequence[list[str]], options: Options) -> int | None:
    """Which of a table's first rows names its columns."""
    wanted = wanted_keys(options.text_column)
    found = [at for at, cells in enumerate(top) if wanted.intersection([*map(key, cells), *keys_of(cells)])]
    # Below the first line, a cell that says "abstract" may be a value, as the cells beside it then show.
    found = [at for at in found if not at or not any(map(_VALUE.search, top[at]))]
    # A heading may be the very word "Abstract": a header with other columns is preferred to it.
    return next((at for at in found if sum(map(bool, top[at])) > 1), found[0] if found else None)


def _find_header(path: Path, top: list[Line], options: Options) -> tuple[str, list[str], list[Line]]:
    headers = [_header(line, options) or ("", []) for _, line in top]
    at = header_among([header for _, header in headers], options)
    number, line = top[at or 0]
    if not is_text(line):
        raise InputError(path, NOT_TEXT, number)
    if at is not None:
        (separator, header), body = headers[at], top[at + 1 :]
        separator += " " * (line.count(f"{separator} ") == line.count(separator) > 0 and separator != "\t")
    elif options.text_column:
        raise InputError(path, f"no column is named {options.text_column}; the first row is {line.strip()[:200]!r}")
    else:
        at = next((at for at, (_, line) in enumerate(top) if "\t" in line.strip() or _headless(line)), 0)
        found = _headless(top[at][1])
        if not found or any(found[0] in line.strip(SEPARATORS + " \r\n") for _, line in top[:at]):  # a header after all
            raise InputError(path, f"not a GAD table, and {NO_HEADER}. For ChemProt, give the split's folder")
        (separator, header), body = found, top[at:]
    if above := sum(bool(line.strip(SEPARATORS + " \r\n")) for _, line in top[:at]):
        log.warning("%s: skipped %d lines above the header", path, above)
    return separator, header, body


def _header(line: str, options: Options) -> tuple[str, list[str]] | None:
    for separator in sorted(SEPARATORS, key=line.count, reverse=True):
        header = split_fields(line.rstrip("\r\n"), separator)
        if header_among([header], options) is not None:
            return separator, header
    return None


def _headless(line: str) -> tuple[str, list[str]] | None:
    """The separator and the columns of a row of an id and a text. `2,4-Dinitrophenol acts` is none."""
    if not (start := re.match(r"[^\t;|,]{1,200}(\t|[;|,](?![\s\d]))", line)):
        return None
    name, *texts = split_fields(line.strip().rstrip(start[1]), start[1])
    if not (_ID.fullmatch(name) and len(texts) in (1, 2) and _WORDS.search(texts[-1])):
        return None
    return start[1], ["id", "title", "abstract"] if texts[1:] else ["id", "text"]


def _is_headless(lines: list[str]) -> bool:
    """Most lines are such rows, perhaps below a title. Prose may have one, as a numbered heading or by chance."""
    found = list(map(_headless, lines))
    first = next((at for at, each in enumerate(found[:4]) if each), len(found))
    count = sum(map(bool, found))
    return count > (len(found) - first) / 2 and (count > 1 or (len(found) == 1 and "\t" in lines[0])) and first < 4
