"""A table with a column of text, and perhaps two mentions and a label in each row."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from bioglean.document import SENTENCE, Document, Entity, Relation, Section
from bioglean.errors import InputError
from bioglean.formats.annotations.refs import split_refs
from bioglean.formats.checks import check_mention, parse_span
from bioglean.formats.lines import (
    NOT_TEXT,
    SEPARATORS,
    Head,
    Line,
    Options,
    check_text,
    is_text,
    split_fields,
    whole_lines,
)
from bioglean.formats.records.rows import rows
from bioglean.formats.source import Source

#: What a column may be called, less its case and punctuation. The first that a table has is taken.
_TEXTS = ("text", "sentence", "abstract", "abstracttext")
_NAMES = {
    "title": ("title", "articletitle"),
    "id": ("id", "documentid", "docid", "document", "pmid", "pubmedid", "pmcid", "doi"),
    "label": ("label", "relation", "relationtype", "associationtype"),
}
_MENTIONS = {"head": ("entity1", "e1", "head"), "tail": ("entity2", "e2", "tail")}
_PARTS = {"text": ("text", ""), "start": ("start", "ini"), "end": ("end",), "type": ("type",), "refs": ("id", "ids")}
_NAMES |= {
    f"{side} {part}": tuple(prefix + suffix for prefix in prefixes for suffix in suffixes)
    for side, prefixes in _MENTIONS.items()
    for part, suffixes in _PARTS.items()
}
#: FA is EU-ADR's false association. Its NA, a negative association, is a relation.
_NO_RELATION = {"", "0", "0.0", "false", "no", "none", "no_relation", "no relation", "fa"}
_TOP = 20  # the lines in which a header is looked for
_VALUE = re.compile(r"^\d+$|\w{4}\.$|(?: \S+){5}")  # a number, or prose
_HEADLESS = re.compile(r"\d+\t(?:[^\t]+\t)?[^\t]+ [^\t]+")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Layout:
    header: list[str]
    #: For each part of a document that the table has, its column.
    places: dict[str, int]


def is_table(head: Head) -> bool:
    """Whether a file that might also be prose starts like a table. Prose has a space after each comma."""
    if head.options.text_column:
        return head.suffix not in (".jsonl", ".json", ".xml", ".pubtator")
    line = head.lines[0]
    separator, header = _header(line, head.options) or ("", [])
    names = bool(header[1:]) and not any(map(_VALUE.search, header)) and f"{separator} " not in line
    return names and not set(_TEXTS).isdisjoint(map(_key, header))


def read_table(source: Source, options: Options) -> Iterator[Document]:
    lines = whole_lines(source, options.encoding)
    top = list(islice((line for line in lines if line[1].strip()), 1))
    if not top:
        return
    top += islice(lines, _TOP)
    separator, header, body = _find_header(source.path, top, options)
    layout = _layout(source.path, header, options)
    for place, (number, cells) in enumerate(rows(chain(body, lines), separator), 1):
        with options.document(source.path, number):
            check_text("".join(cells))
            if len(cells) <= layout.places["text"] or "".join(cells[len(header) :]).strip():
                raise ValueError(f"expected {len(header)} fields separated by {separator!r}, but found {len(cells)}")
            if cells != header:  # as where two files were joined
                yield _document(cells, layout, source.name.stem, place)


def _find_header(path: Path, top: list[Line], options: Options) -> tuple[str, list[str], list[Line]]:
    found = [(at, *match) for at, (_, line) in enumerate(top) if (match := _header(line, options))]
    # Below the first line, a cell that says "abstract" may be a value, as the cells beside it then show.
    if found := [each for each in found if not each[0] or not any(map(_VALUE.search, each[2]))]:
        # A heading may be the very word "Abstract": a header with other columns is preferred to it.
        at, separator, header = next((each for each in found if sum(map(bool, each[2])) > 1), found[0])
        if above := sum(bool(line.strip(SEPARATORS + " \r\n")) for _, line in top[:at]):
            log.warning("%s: skipped %d lines above the header", path, above)
        number, line = top[at]
        if not is_text(line):
            raise InputError(path, NOT_TEXT, number)
        spaced = line.count(f"{separator} ") == line.count(separator) > 0 and separator != "\t"
        return separator + " " * spaced, header, top[at + 1 :]
    number, first = top[0]
    if not is_text(first):
        raise InputError(path, NOT_TEXT, number)
    if not options.text_column and _HEADLESS.fullmatch(first):
        return "\t", ["id", "text"] if first.count("\t") == 1 else ["id", "title", "abstract"], top
    if options.text_column:
        raise InputError(path, f"no column is named {options.text_column}; the first row is {first.strip()[:200]!r}")
    cause = "not a GAD table, and no column is named text, sentence or abstract: name one with --text-column"
    raise InputError(path, f"{cause}. For ChemProt, give the split's folder")


def _header(line: str, options: Options) -> tuple[str, list[str]] | None:
    wanted = {_key(options.text_column)} if options.text_column else {*_TEXTS, *_NAMES["title"]}
    for separator in sorted(SEPARATORS, key=line.count, reverse=True):
        header = split_fields(line.rstrip("\r\n"), separator)
        if wanted.intersection(map(_key, header)):
            return separator, header
    return None


def _layout(path: Path, header: list[str], options: Options) -> _Layout:
    keys = list(map(_key, header))
    if "sentencestart" in keys and "model" in keys:
        raise InputError(path, "this is a table of findings, which holds no whole documents; read JSON Lines instead")
    texts = [
        at for at, key in enumerate(keys) if key in ([_key(options.text_column)] if options.text_column else _TEXTS)
    ]
    if texts[1:]:
        names = " and ".join(header[at] for at in texts)
        raise InputError(path, f"the columns {names} could each be the text: choose one with --text-column")
    names_of = _NAMES | ({"id": (_key(options.id_column),)} if options.id_column else {})
    places = {part: keys.index(name) for part, names in names_of.items() for name in reversed(names) if name in keys}
    if options.id_column and "id" not in places:
        raise InputError(path, f"no column is named {options.id_column}; the columns are {', '.join(header)}")
    places["text"] = texts[0] if texts else places["title"]
    marked = [side for side in _MENTIONS if {f"{side} text", f"{side} start"} & places.keys()]
    if len(marked) == 1:
        raise InputError(path, "the table has the columns of one mention, and a labelled table needs two")
    if marked or options.text_column or not texts:
        places.pop("title", None)
    return _Layout(header, {p: at for p, at in places.items() if marked or p in ("id", "title", "text")})


def _document(cells: list[str], layout: _Layout, stem: str, place: int) -> Document:
    cells += [""] * (len(layout.header) - len(cells))
    row = {part: cells[at] for part, at in layout.places.items()}
    used = {at for part, at in layout.places.items() if part != "label"}
    metadata = {name: cells[at] for at, name in enumerate(layout.header) if at not in used and cells[at].strip()}
    name, title, text = row.get("id", "").strip(), row.get("title", ""), row["text"]
    if "head text" in row or "head start" in row:
        entities = tuple(_entity(number, side, row) for number, side in enumerate(_MENTIONS, 1))
        label = row.get("label", "").strip()
        relations = () if label.lower() in _NO_RELATION else (Relation(label, "T1", "T2"),)
        metadata |= {"document": name} if name else {}
        sections: tuple[Section, ...] = (Section(SENTENCE, 0, len(text)),)
        return Document(f"{name or stem}-{place}", text, entities, relations, sections=sections, metadata=metadata)
    if not (title + text).strip():
        raise ValueError(f"the {layout.header[layout.places['text']]} column is empty")
    sections = ()
    if title and text:
        text = f"{title} {text}"
        sections = (Section("title", 0, len(title)), Section("abstract", len(title) + 1, len(text)))
    return Document(name or f"{stem}-{place}", text or title, sections=sections, metadata=metadata)


def _entity(number: int, side: str, row: dict[str, str]) -> Entity:
    text, mention = row["text"], row.get(f"{side} text", "").strip()
    if f"{side} start" in row:
        first, last = (row.get(f"{side} {edge}", "").strip().removesuffix(".0") for edge in ("start", "end"))
        start, end = parse_span(first, last or first)
        end += 0 if last else len(mention)
    elif mention and text.count(mention) == 1:
        start, end = text.index(mention), text.index(mention) + len(mention)
    else:
        raise ValueError(f"{mention!r} is in the text {text.count(mention)} times: add the columns of its offsets")
    check_mention(f"entity {number}", mention or text[start:end], [(start, end)], text)
    kind = row.get(f"{side} type", "").strip() or f"ENTITY{number}"
    return Entity(f"T{number}", kind, start, end, text[start:end], split_refs(row.get(f"{side} refs", "")))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
