"""BioC's JSON. A collection is one JSON value, so its documents are decoded one at a time as the file is read."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.annotations.bioc_parse import bioc_document
from bioglean.formats.annotations.bioc_print import bioc_record
from bioglean.formats.lines import BOM, Options, check_text
from bioglean.formats.losses import Output
from bioglean.formats.source import LIMIT, TOO_LONG, Source

#: The keys that hold documents: BioC's own, and that of PubTator 3's export.
_COLLECTIONS = ("documents", "PubTator3")
_SPACE = re.compile(rf"[\s{BOM}]*")
_CHUNK, _DEEPEST = 1 << 16, 8


def read_bioc_json(source: Source, options: Options) -> Iterator[Document]:
    """A collection, a list of collections or documents, or several of those in a row."""
    scanner = _Scanner(source, options.encoding)
    while scanner.peek():
        for line, record in _records(scanner, 0):
            with options.document(source.path, line):
                check_text(json.dumps(record, ensure_ascii=False))
                yield bioc_document(record, options.losses)


def bioc_json_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    yield '{"source": "bioglean", "date": "", "key": "", "infons": {}, "documents": ['
    for at, document in enumerate(documents):
        yield ("," if at else "") + "\n" + json.dumps(bioc_record(document, output.losses), ensure_ascii=False)
    yield "\n]}\n"


class _Scanner:
    def __init__(self, source: Source, encoding: str) -> None:
        self._path, self._stream = source.path, source.text(encoding)
        self._buffer, self._at, self._decoder = "", 0, json.JSONDecoder()
        #: The current line, and how many characters lie behind.
        self.line, self.passed = 1, 0

    def peek(self) -> str:
        """The next character that is not white space; at the end, nothing."""
        while True:
            self._advance(_SPACE.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        if found := self.peek() == mark:
            self._advance(self._at + 1)
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
                if len(self._buffer) - end > 2 or not self._fill():  # else a number may go on
                    self._advance(end)
                    return value
            except RecursionError:
                raise self.fault("the JSON is nested too deeply") from None
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < 16
                if not cut_short or not self._fill():
                    self._advance(error.pos)
                    raise self.fault(f"malformed JSON: {error.msg.removesuffix(' at')}") from None

    def fault(self, cause: str) -> InputError:
        return InputError(self._path, cause, self.line)

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self.passed, self._at = self.passed + to - self._at, to

    def _fill(self) -> bool:
        """At least double what is waiting, so that a long value is decoded only a few times."""
        waiting = len(self._buffer) - self._at
        if waiting > LIMIT:
            raise self.fault(TOO_LONG)
        if more := self._stream.read(max(waiting, _CHUNK)):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)


def _records(scanner: _Scanner, depth: int) -> Iterator[tuple[int, dict[str, Any]]]:
    if depth > _DEEPEST or scanner.peek() not in ("[", "{"):
        raise scanner.fault("not BioC JSON: expected a collection or a document")
    line, start = scanner.line, scanner.passed
    if scanner.take("["):
        for _ in _items(scanner, "]"):
            yield from _records(scanner, depth + 1)
        return
    scanner.take("{")
    record, collection = {}, False
    for _ in _items(scanner, "}"):
        if not isinstance(key := scanner.value(), str) or not scanner.take(":"):
            raise scanner.fault("malformed JSON: expected a key and a colon")
        if key in _COLLECTIONS:
            yield from _records(scanner, depth + 1)
            collection, start = True, scanner.passed
        else:
            record[key] = scanner.value()
        if scanner.passed - start > LIMIT:
            raise scanner.fault(TOO_LONG)
    if not collection:
        yield line, record


def _items(scanner: _Scanner, close: str) -> Iterator[None]:
    """Stop at each item of a list or an object, for the caller to read it."""
    while not scanner.take(close):
        if not scanner.peek():
            raise scanner.fault("malformed JSON: the file ends too soon")
        yield
        if not scanner.take(",") and scanner.peek() not in (close, ""):
            raise scanner.fault(f"malformed JSON: expected a comma or {close}")
