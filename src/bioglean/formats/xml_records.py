"""The records of an XML file, one at a time. Nothing outside the file is read, and no entity is expanded."""

from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from bioglean.corpora.literature.markup import CLOSED
from bioglean.errors import InputError
from bioglean.formats.source import LIMIT, TOO_LONG, Source

_ENTITIES = "it declares XML entities, which bioglean refuses: they can name other files, or expand without end"


def records(source: Source, tags: list[str], roots: list[str], wanted: str) -> Iterator[etree._Element]:
    """Each outermost element with one of the tags. A file that has none must have one of the `roots`."""
    parser = etree.XMLPullParser(["end"], tag=tags, remove_comments=True, remove_pis=True, **CLOSED)
    chunk, size, found = source.stream.read(1 << 12).lstrip(), 0, False
    while True:
        fault = root = None
        try:
            root = parser.feed(chunk) if chunk else parser.close()
        except etree.XMLSyntaxError as error:
            cause = _ENTITIES if b"<!ENTITY" in source.head else f"malformed XML: {error.msg}"
            fault = InputError(source.path, cause, error.lineno)
        for _, element in parser.read_events():  # those before a fault are sound
            if not found:
                _check_entities(source, element)
            if next(element.iterancestors(tags), None) is None:
                size, found = 0, True
                yield element
                _discard(element)
        if fault:
            raise fault
        if root is not None:
            break
        if (size := size + len(chunk)) > LIMIT:
            raise InputError(source.path, TOO_LONG)
        chunk = source.stream.read1(1 << 16)
    if not found:
        _check_entities(source, root)
        if root.tag not in roots:
            raise InputError(source.path, f"not {wanted}: it has no records, and its root is <{root.tag}>")


def _check_entities(source: Source, element: etree._Element) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise InputError(source.path, _ENTITIES)


def _discard(record: etree._Element) -> None:
    """Free the record and all that came before it."""
    record.clear()
    with suppress(TypeError):  # the root has no parent
        for element in (record, *record.iterancestors()):
            while element.getprevious() is not None:
                del element.getparent()[0]
