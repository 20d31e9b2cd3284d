"""Running text from PubMed's and JATS's XML."""

import html
from collections.abc import Container, Iterator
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


def blocks(element: etree._Element, names: Container[str]) -> Iterator[tuple[str, str]]:
    """The outermost elements of these names, each with its prose, less those of figures, tables and references."""
    for child in element.iterchildren(etree.Element):
        if _name(child) in names:
            yield _name(child), text_of(child)
        elif _name(child) not in _NOT_PROSE:
            yield from blocks(child, names)


def pubmed_fields(record: etree._Element) -> etree._Element | None:
    """A journal article's fields are in MedlineCitation/Article, and a book's directly in BookDocument."""
    return record.find("MedlineCitation/Article" if record.tag == "PubmedArticle" else "BookDocument")


def pubmed_abstract(fields: etree._Element) -> str:
    """The parts of a structured abstract follow one another, each after its label."""
    parts = ((part.get("Label"), text_of(part)) for part in fields.iterfind("Abstract/AbstractText"))
    return " ".join(f"{label}: {text}" if label and label != "UNLABELLED" else text for label, text in parts if text)


def jats_front(article: etree._Element) -> tuple[str, list[etree._Element]]:
    """The title, and the abstracts with the main one first."""
    abstracts = sorted(article.iterfind("front/article-meta/abstract"), key=lambda one: "abstract-type" in one.attrib)
    return text_of(article.find("front/article-meta/title-group/article-title")), abstracts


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
