"""JSON records: a list of them, as it is or wrapped in a service's reply. Each is read as a table's row is."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.annotations.jsonl import check_names, is_document, to_document
from bioglean.formats.json_values import DEEPEST, Scanner, TooLongError, items
from bioglean.formats.lines import Head, Options, check_text
from bioglean.formats.records.fields import TEXTS, key, layout_of, wanted_keys
from bioglean.formats.records.papers import Papers
from bioglean.formats.source import LIMIT, TOO_LONG, Source

_START = re.compile(r'(?:\[\s*)*\{\s*["}]|\[\s*"[^"\n]*"\s*[,\]]|\[\s*\]\s*\Z')
_NONE = "no JSON records are here: nothing is named text, abstract or title. Name the text with --text-column"
#: A record, and the key under which it stood.
_Found = tuple[Any, str]


def is_json(head: Head) -> bool:
    """JSON Lines whose first line is damaged are still JSON Lines."""
    by_line = head.suffix in (".jsonl", ".ndjson") and re.match(r'\{ *"', head.text)
    return bool(_START.match(head.text)) and not by_line


def read_json(source: Source, options: Options) -> Iterator[Document]:
    scanner, place = Scanner(source, options.encoding), 0
    with Papers(source) as papers:
        while scanner.peek():
            for line, (record, name) in _streamed(scanner, options, 0):
                if not place and not _is_record(record, options):
                    raise InputError(source.path, _NONE)
                place += 1
                with options.document(source.path, line):
                    try:
                        check_text(json.dumps(record, ensure_ascii=False))
                        yield json_document(record, name, place, options, papers)
                    except ValueError as error:
                        raise ValueError(f"record {place}: {error}") from None
    if not place:
        raise InputError(source.path, _NONE)


def records_in(value: Any, options: Options, name: str = "", depth: int = 0) -> list[_Found]:
    """The outermost objects that name a text or a title. A title beside a list of records is that list's."""
    if depth > DEEPEST or not isinstance(value, dict | list):
        return []
    if isinstance(value, list):
        if any(_is_record(each, options) for each in value):
            return [(each, "") for each in value]
        return [found for each in value for found in records_in(each, options, "", depth + 1)]
    keys = {*map(key, value)}
    if _is_record(value, options) and (options.text_column or keys & {*TEXTS, "pmid", "doi"}):
        return [(value, name)]
    if not _is_record(value, options) and not {"id", "pmid", "doi"}.isdisjoint(map(str.lower, value)):
        return []  # a record that lacks its text: what it holds is not to pass for that
    inner = [found for within, each in value.items() for found in records_in(each, options, within, depth + 1)]
    if _is_record(value, options) and not any({*map(key, each)} & {*TEXTS} for each, _ in inner if type(each) is dict):
        return [(value, name)]
    return inner


def json_document(record: Any, name: str, place: int, options: Options, papers: Papers) -> Document:
    if not isinstance(record, dict):
        raise ValueError("expected a JSON object, with a text")
    if is_document(record, options):
        return to_document(record)
    check_names(record)
    if isinstance(index := record.get("abstract_inverted_index"), dict) and not record.get("abstract"):
        record = {name: value for name, value in record.items() if value is not index} | {"abstract": _unindexed(index)}
    flat = {**({"uid": name} if re.search(r"\d", name) else {}), **dict(_flattened(record, ""))}
    layout = layout_of(tuple(flat), options.text_column, options.id_column)
    text = layout.names[layout.places["text"]] if "text" in layout.places else ""
    if isinstance(value := flat.get(text), dict | list):
        if isinstance(value, dict) or not all(isinstance(each, str) for each in value):
            raise ValueError(f"{text} is no text, and no list of texts")
        flat[text] = "\n\n".join(value)
    inner = record["metadata"] if isinstance(record.get("metadata"), dict) else {}
    others = {name: value for name, value in record.items() if _cell(value) and value is not inner}
    return papers.row(place, layout, list(map(_cell, flat.values())), inner | others)


def _is_record(value: Any, options: Options) -> bool:
    """A text that lies deeper is named by its path, as `sections.text`."""
    if not isinstance(value, dict):
        return False
    names = dict(_flattened(value, "")) if "." in (options.text_column or "") else value
    return not wanted_keys(options.text_column).isdisjoint(map(key, names))


def _streamed(scanner: Scanner, options: Options, depth: int, name: str = "") -> Iterator[tuple[int, _Found]]:
    """A value is decoded whole, unless it is the file's own list or is too long."""
    mark, line = scanner.peek(), scanner.line
    if depth or mark != "[":
        try:
            value = scanner.value()
        except TooLongError:
            if mark not in "[{" or depth > DEEPEST:
                raise
        else:
            listed = name == "["  # an item is a record, even one that lacks its text
            found = [] if listed and _is_record(value, options) else records_in(value, options, name)
            yield from ((line, each) for each in found or [(value, "")] * listed)
            return
    scanner.take(mark)
    for _ in items(scanner, "]" if mark == "[" else "}"):
        within = "[" if mark == "[" else scanner.key()
        if key(within) in wanted_keys(options.text_column) and (name == "[" or key(within) in TEXTS):
            raise InputError(scanner.path, TOO_LONG, line)
        yield from _streamed(scanner, options, depth + 1, within)


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    """Each field, and those within it, as `journalInfo.journal.title`. Of a list of objects, each field's list."""
    for name, value in record.items():
        yield prefix + name, value
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            value = {inner: [each.get(inner) for each in value] for inner in islice(value[0], 20)}
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from _flattened(dict(islice(value.items(), 50)), f"{prefix}{name}.")


def _cell(value: Any, depth: int = 0) -> str:
    if isinstance(value, list) and depth < DEEPEST:
        return "; ".join(filter(None, (_cell(each, depth + 1) for each in value)))
    if isinstance(value, dict | list):
        return " " * bool(value)
    return "" if value is None or value != value else str(value)  # pandas writes NaN where there is no value


def _unindexed(index: dict[str, Any]) -> str:
    """OpenAlex gives each word of an abstract with its places."""
    places = ((at, word) for word, each in index.items() if isinstance(each, list) for at in each if type(at) is int)
    words = [word for _, word in sorted(places)]
    if sum(map(len, words)) > LIMIT:
        raise ValueError(TOO_LONG)
    return " ".join(words)
