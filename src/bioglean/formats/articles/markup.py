"""Running text from an element that has PubMed's or JATS's tags."""

import html
from collections.abc import Container, Iterator, Mapping
from typing import Any

from lxml import etree

from bioglean.formats.articles.citations import bracketed, citation_mark, note_mark, superscript_mark

#: For every parser: read nothing but the document itself.
CLOSED: dict[str, Any] = {"resolve_entities": False, "no_network": True, "load_dtd": False}
#: What ends a sentence where it starts and where it ends.
BLOCKS = {"p", "title", "sec", "list-item", "term", "def", "td", "th", "caption", "disp-quote", "boxed-text", "attrib"}
#: What may stand in the middle of a sentence, and is no part of it.
ASIDES = {"fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "supplementary-material", "fn"}
NOT_PROSE = {"alt-text", "disp-formula", "object-id", "permissions", "ref-list", "sec-meta", "tex-math"}
_SPACED = {"label", "break", "br", *BLOCKS}
_NOTES = ("fn", "table-fn", "author-notes", "aff")
#: MathML's "function application", "invisible times", "invisible separator" and "invisible plus".
_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))


def text_of(element: etree._Element | None) -> str:
    """The prose in an element. Inline markup leaves no trace, so H<sub>2</sub>O is H2O, and a citation is ` [12]`."""
    return "" if element is None else finished(marked_text(element))


def finished(marked: str) -> str:
    return bracketed(" ".join(marked.split()))


def marked_text(element: etree._Element) -> str:
    """The prose with its citations marked, to be `finished` once the words around it are known."""
    if element.tag is etree.Entity:
        return html.unescape(element.text)  # the DTDs' named characters are HTML's
    if not (name := name_of(element)):
        return ""
    if name in NOT_PROSE or name in ASIDES:
        return " "
    if name == "math":
        return _formula(element).translate(_INVISIBLE)
    if name == "alternatives":
        return next(filter(str.strip, map(marked_text, element)), " ")
    text = element.text or ""
    if len(element):
        text += "".join([marked_text(child) + (child.tail or "") for child in element])
    if name == "sup":
        return superscript_mark(text)
    if name == "xref" and (kind := element.get("ref-type")) in ("bibr", *_NOTES):
        return citation_mark(text) if kind == "bibr" else note_mark(text)
    return f" {text} " if name in _SPACED else text


def _formula(element: etree._Element) -> str:
    """MathML on one line. The white space between its elements is layout."""
    if not (name := name_of(element)) or name.startswith("annotation") or name == "mphantom":
        return ""
    if name in ("mi", "mn", "mo", "mtext", "ms") or not len(element):
        text = (element.text or "") + "".join(marked_text(child) + (child.tail or "") for child in element)
        return " " if name == "mspace" else text if name == "mtext" else text.strip()
    children = list(element.iterchildren(etree.Element))
    names, texts = list(map(name_of, children)), list(map(_formula, children))
    if name == "mfenced":
        return element.get("open", "(") + ",".join(texts) + element.get("close", ")")
    if "mprescripts" in names:  # as the mass number of an isotope
        texts = texts[(at := names.index("mprescripts")) :] + texts[:at]
    return {"mfrac": "/", "mtable": " ", "mtr": " "}.get(name, "").join(texts)


def blocks(element: etree._Element, names: Container[str]) -> Iterator[tuple[str, str]]:
    """The outermost elements of these names, each with its prose, less those of figures, tables and references."""
    for child in element.iterchildren(etree.Element):
        if (name := name_of(child)) in names:
            yield name, text_of(child)
        elif name not in NOT_PROSE and name not in ASIDES:
            yield from blocks(child, names)


def fragment_text(fragment: str) -> str:
    """The prose in a string with tags, which need not be well-formed or declare its prefixes."""
    return text_of(etree.HTML(f"<div>{fragment}</div>"))


def titled(title: str, abstract: str) -> str:
    """One line, with a full stop after a title that ends without punctuation."""
    return f"{title}{'.' if title[-1:].isalnum() else ''} {abstract}".strip()


def name_of(element: etree._Element) -> str:
    """The tag without its namespace or prefix. A comment, a processing instruction and an entity have none."""
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def rename(root: etree._Element, names: Mapping[str, str]) -> None:
    """Drop every tag's namespace, and give it its name in JATS if it has another."""
    for element in root.iter(etree.Element):
        name = name_of(element)
        element.tag = names.get(name, name)
