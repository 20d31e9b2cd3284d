"""The records of an XML file, one at a time. Nothing outside the file is read, and no entity is expanded."""

import gc
import logging
from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from bioglean.errors import InputError
from bioglean.formats.articles.markup import CLOSED
from bioglean.formats.source import LIMIT, TOO_LONG, Source

#: The most tags and attributes in one record. Each takes a hundred times its size in memory.
MOST_TAGS = 1_000_000
_TOO_MANY = f"over the limit of {MOST_TAGS:,} XML tags and attributes for one document"
_ENTITIES = "it declares XML entities, which bioglean refuses: they can name other files, or expand without end"
log = logging.getLogger(__name__)


def records(source: Source, tags: list[str], roots: list[str], wanted: str) -> Iterator[etree._Element]:
    """Each outermost element with one of the tags. A file that has none must have one of the `roots`."""
    parser = etree.XMLPullParser(["end"], tag=tags, remove_comments=True, remove_pis=True, **CLOSED)
    chunk, size, nodes, found = source.stream.read(1 << 12).lstrip(), 0, 0, False
    while True:
        root, fault = _feed(parser, chunk, source)
        if fault and not chunk:  # on closing, the parser ends a record that the fault has cut short
            raise fault
        for _, element in parser.read_events():
            if not found:
                _check_entities(source, element)
            if next(element.iterancestors(tags), None) is None:
                size, nodes, found = 0, 0, True
                yield element
                _discard(element)
        if fault:
            raise fault
        if not chunk:
            break
        size += len(chunk)
        if size > len(chunk):  # most chunks end a record, and need no count
            nodes += sum(map(chunk.count, b"<=&"))
        if size > LIMIT or nodes > MOST_TAGS:
            del parser
            gc.collect()  # the parser and its tree refer to each other, and a folder may hold many such files
            raise InputError(source.path, TOO_LONG if size > LIMIT else _TOO_MANY)
        chunk = source.stream.read1(1 << 16)
    if not found:
        if root is None or root.tag not in roots:
            which = "" if root is None else f", and its root is <{root.tag}>"
            raise InputError(source.path, f"not {wanted}: it has no records{which}")
        _check_entities(source, root)
        log.warning("%s: the file has no records", source.path)


def _feed(parser: etree.XMLPullParser, chunk: bytes, source: Source) -> tuple[etree._Element | None, InputError | None]:
    """Parse a chunk or, given none, finish and return the root.

    The log says what is a fault: lxml raises for a prefix that only the DTD declares, and not for an unknown entity.
    """
    root = None
    with suppress(etree.XMLSyntaxError):
        root = parser.feed(chunk) if chunk else parser.close()
    if not (errors := parser.feed_error_log.filter_from_fatals()):
        return root, None
    expands = b"<!ENTITY" in source.head or "amplification" in errors[0].message
    return root, InputError(
        source.path, _ENTITIES if expands else f"malformed XML: {errors[0].message}", errors[0].line
    )


def _check_entities(source: Source, element: etree._Element) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError(source.path, _ENTITIES)


def _discard(record: etree._Element) -> None:
    """Free the record and all that came before it."""
    record.clear()
    for element in (record, *record.iterancestors()):
        while element.getprevious() is not None:
            del element.getparent()[0]
