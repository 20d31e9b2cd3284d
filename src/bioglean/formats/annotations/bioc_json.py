"""BioC's JSON. A collection is one JSON value, so its documents are decoded one at a time as the file is read."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from bioglean.document import Document
from bioglean.formats.annotations.bioc_parse import bioc_document
from bioglean.formats.annotations.bioc_print import bioc_record
from bioglean.formats.json_values import DEEPEST, Scanner, items
from bioglean.formats.lines import Options, check_text
from bioglean.formats.losses import Output
from bioglean.formats.source import LIMIT, TOO_LONG, Source

#: The keys that hold documents: BioC's own, and that of PubTator 3's export.
_COLLECTIONS = ("documents", "PubTator3")


def read_bioc_json(source: Source, options: Options) -> Iterator[Document]:
    """A collection, a list of collections or documents, or several of those in a row."""
    scanner = Scanner(source, options.encoding)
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


def _records(scanner: Scanner, depth: int) -> Iterator[tuple[int, dict[str, Any]]]:
    if depth > DEEPEST or scanner.peek() not in ("[", "{"):
        raise scanner.fault("not BioC JSON: expected a collection or a document")
    line, start = scanner.line, scanner.passed
    if scanner.take("["):
        for _ in items(scanner, "]"):
            yield from _records(scanner, depth + 1)
        return
    scanner.take("{")
    record, collection = {}, False
    for _ in items(scanner, "}"):
        if (key := scanner.key()) in _COLLECTIONS:
            yield from _records(scanner, depth + 1)
            collection, start = True, scanner.passed
        else:
            record[key] = scanner.value()
        if scanner.passed - start > LIMIT:
            raise scanner.fault(TOO_LONG)
    if not collection:
        yield line, record
