"""BioC's XML, to and from the shape of its JSON."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from lxml import etree

from bioglean.document import Document
from bioglean.formats.annotations.bioc_print import bioc_record
from bioglean.formats.losses import Losses, Output

#: In the order of BioC's DTD. A list's items are elements named in the singular.
_CHILDREN = (
    "id",
    "infons",
    "offset",
    "locations",
    "text",
    "sentences",
    "passages",
    "annotations",
    "relations",
    "nodes",
)
_ATTRIBUTES = {"annotation": ["id"], "relation": ["id"], "location": ["offset", "length"], "node": ["refid", "role"]}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_record(element: etree._Element) -> dict[str, Any]:
    record: dict[str, Any] = {name: element.get(name) for name in _ATTRIBUTES.get(element.tag, ())}
    for child in element:
        if (tag := child.tag) == "infon":
            record.setdefault("infons", {})[child.get("key")] = _text(child)
        elif tag in ("id", "offset", "text"):
            record[tag] = _text(child)
        elif f"{tag}s" in _CHILDREN:
            record.setdefault(f"{tag}s", []).append(as_record(child))
    return record


def _text(element: etree._Element) -> str:
    """Exactly as it is, since offsets count its white space."""
    if not len(element):
        return element.text or ""
    inner = ((html.unescape(c.text) if c.tag is etree.Entity else _text(c)) + (c.tail or "") for c in element)
    return (element.text or "") + "".join(inner)


def bioc_xml_chunks(documents: Iterable[Document], output: Output) -> Iterator[str]:
    losses = output.losses
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
    yield "<collection><source>bioglean</source><date></date><key></key>\n"
    for document in documents:
        yield etree.tostring(_element("document", bioc_record(document, losses), losses), encoding="unicode") + "\n"
    yield "</collection>\n"


def _element(tag: str, record: dict[str, Any], losses: Losses) -> etree._Element:
    def legal(value: object) -> str:
        if (text := str(value)).isprintable():
            return text
        text, count = _NOT_XML.subn(" ", text)
        losses.changed["control characters, to spaces"] += count
        return text

    element = etree.Element(tag, {name: legal(record[name]) for name in _ATTRIBUTES.get(tag, ())})
    for name in _CHILDREN:
        if name not in record or name in element.attrib:
            continue
        if name == "infons":
            for key, value in record[name].items():
                etree.SubElement(element, "infon", key=legal(key)).text = legal(value)
        elif isinstance(record[name], list):
            element.extend(_element(name[:-1], item, losses) for item in record[name])
        else:
            etree.SubElement(element, name).text = legal(record[name])
    return element
