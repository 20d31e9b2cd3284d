"""Running text from PubMed's and JATS's XML."""

import html
from collections.abc import Iterator
from typing import Any

from lxml import etree

#: For every parser: read nothing but the document itself.
CLOSED: dict[str, Any] = {"resolve_entities": False, "no_network": True, "load_dtd": False}
_BLOCKS = {"p", "title", "label", "sec", "list-item", "term", "def", "break", "br"}
_NOT_PROSE = {
    "annotation",
    "disp-formula",
    "fig",
    "object-id",
    "ref-list",
    "supplementary-material",
    "table",
    "table-wrap",
    "tex-math",
}


def text_of(element: etree._Element | None) -> str:
    """The prose in an element. Inline markup leaves no trace, so H<sub>2</sub>O is H2O."""
    return "" if element is None else " ".join("".join(_pieces(element)).split())


def paragraphs(element: etree._Element) -> Iterator[str]:
    """The outermost paragraphs below an element, less those of figures, tables and references."""
    for child in element.iterchildren(etree.Element):
        if _name(child) == "p":
            yield text_of(child)
        elif _name(child) not in _NOT_PROSE:
            yield from paragraphs(child)


def fragment_text(fragment: str) -> str:
    """The prose in a string with tags, which need not be well-formed or declare its prefixes."""
    return text_of(etree.HTML(f"<div>{fragment}</div>"))


def titled(title: str, abstract: str) -> str:
    """One line, with a full stop after a title that ends without punctuation."""
    return f"{title}{'.' if title[-1:].isalnum() else ''} {abstract}".strip()


def _pieces(element: etree._Element) -> Iterator[str]:
    if element.tag is etree.Entity:
        yield html.unescape(element.text)  # the DTDs' named characters are HTML's
    elif isinstance(element.tag, str):  # not a comment or a processing instruction
        name = _name(element)
        edge = " " if name in _BLOCKS or name in _NOT_PROSE else ""
        yield edge
        if name not in _NOT_PROSE:
            yield element.text or ""
            for child in element:
                yield from _pieces(child)
                yield child.tail or ""
        yield edge


def _name(element: etree._Element) -> str:
    """The tag without its namespace or prefix."""
    return element.tag.rpartition("}")[2].rpartition(":")[2]
