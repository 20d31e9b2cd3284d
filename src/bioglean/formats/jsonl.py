"""JSON Lines, bioglean's own format: one document a line."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from bioglean.document import Document
from bioglean.files import atomic
from bioglean.formats.checks import check_document
from bioglean.formats.lines import at_line, read_lines

VERSION = 1
#: Fields that are not written while they have this value.
_OPTIONAL = {
    "fragments": (),
    "given": True,
    "score": None,
    "id": None,
    "equivalents": (),
    "sections": (),
    "metadata": {},
}
# In a list, because pydantic takes no config for a bare dataclass.
_DOCUMENTS = TypeAdapter(list[Document], config=ConfigDict(extra="forbid", coerce_numbers_to_str=True))


def read_jsonl(path: Path | str) -> Iterator[Document]:
    path = Path(path)
    for number, line in read_lines(path):
        with at_line(path, number):
            document = _parse(line)
            check_document(document)
        yield document


def write_jsonl(documents: Iterable[Document], path: Path | str) -> None:
    with atomic(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="\n") as stream:
        stream.writelines(map(to_line, documents))


def to_line(document: Document) -> str:
    return json.dumps({"version": VERSION, **asdict(document, dict_factory=_present)}, ensure_ascii=False) + "\n"


def _present(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if name not in _OPTIONAL or value != _OPTIONAL[name]}


def _parse(line: str) -> Document:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not one whole JSON object a line: {error.msg}, at column {error.colno}") from None
    if not isinstance(record, dict):
        raise ValueError("expected one JSON object a line, with an id and a text")
    if (version := record.pop("version", VERSION)) not in (VERSION, str(VERSION)):
        raise ValueError(f"format version {version!r}; this bioglean reads version {VERSION}")
    try:
        return _DOCUMENTS.validate_python([record])[0]
    except ValidationError as error:
        raise ValueError("; ".join(map(_describe, error.errors()[:3]))) from None


def _describe(fault: Any) -> str:
    cause = "unknown field" if fault["type"] == "unexpected_keyword_argument" else fault["msg"]
    return f"{'.'.join(map(str, fault['loc'][1:]))}: {cause}"
