"""An article's headings, paragraphs, captions and cells, each with its part. Other kinds of XML take JATS's tags."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from lxml import etree

from bioglean.document import Document, Part, Section
from bioglean.formats.articles.markup import ASIDES, BLOCKS, NOT_PROSE, finished, marked_text, name_of, text_of
from bioglean.formats.citation import REFERENCES

_SECTIONS = ("sec", "app")
#: What has no blocks inside it, or is read as a whole.
_INLINE = {"math", "sup", "xref", "break", "br", "inline-formula", *NOT_PROSE}
_NUMBERING = re.compile(r"^(?:[\d.]+|[ivx]+[.)]|[ivx]+(?= )|[a-z][.)])?\W*")
_HEADINGS = {
    Part.introduction: re.compile(r"intro(duction)?|background"),
    Part.methods: re.compile(
        r"(\w+\W+)?(methods|methodology)( summary)?|method( details)?|materials?|study design"
        r"|experimental( procedures?| section| design| details)?"
    ),
    Part.results: re.compile(r"(experimental |main )?(results?|findings)"),
    Part.discussion: re.compile(r"(general )?(discussions?|conclusions?)|concluding remarks"),
}


class Passage(NamedTuple):
    type: str
    part: Part
    text: str


def named_part(heading: str) -> Part | None:
    """The part that a heading or a `sec-type` names: the first, in `3. Results and discussion`."""
    words = _NUMBERING.sub("", heading[:100].lower()).strip(" .:")
    if re.fullmatch(REFERENCES, words):
        return Part.references
    names = re.split(r" ?(?:[,&/|:]|\band\b) ?", words)
    return next((part for name in names for part, known in _HEADINGS.items() if known.fullmatch(name)), None)


def article_document(
    title: str,
    abstracts: Iterable[etree._Element],
    bodies: Iterable[etree._Element],
    metadata: dict[str, Any],
    default_id: str,
) -> Document:
    """The title, the abstracts, the main text, and last what stands aside from it, with blank lines between."""
    walker = _Walker()
    for abstract in abstracts:
        walker.block(abstract, "abstract", Part.abstract)
    for body in bodies:
        walker.block(body, "paragraph", Part.body)
    for aside, part in walker.asides:  # an aside may add its own to the list
        walker.aside(aside, part)
    name = metadata.get("pmcid") or metadata.get("pmid") or metadata.get("doi") or default_id
    document = joined(name, [Passage("title", Part.title, title), *walker.passages], "\n\n", metadata)
    if not document.text:
        raise ValueError("the article has no title, abstract or body")
    return document


def joined(name: str, passages: Iterable[Passage], separator: str, metadata: dict[str, Any]) -> Document:
    texts, sections, at = [], [], 0
    for kind, part, text in passages:
        if text:
            texts.append(text)
            sections.append(Section(kind, at, at + len(text), part.value))
            at += len(text) + len(separator)
    return Document(name, separator.join(texts), sections=tuple(sections), metadata=metadata)


class _Walker:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        #: Figures, tables and footnotes, each with the part in which it stands.
        self.asides: list[tuple[etree._Element, Part]] = []
        self._pieces: list[str] = []

    def aside(self, element: etree._Element, part: Part) -> None:
        name = name_of(element)
        if name == "fn":
            self.block(element, "footnote", part)
        elif name.startswith(("table", "array")):
            self.block(element, "table", Part.table)
        else:
            self.block(element, "caption", Part.caption)

    def block(self, element: etree._Element, kind: str, part: Part) -> None:
        name = name_of(element)
        if name in _SECTIONS and part == Part.body:  # a subsection is of its section's part, whatever its heading
            part = named_part(element.get("sec-type", "")) or named_part(text_of(element.find("title"))) or part
        elif name == "caption":
            kind, part = "caption", Part.caption
        elif name == "title" and kind == "paragraph":
            kind = "heading"
        self._content(element, kind, part)
        self._end(kind, part)

    def _content(self, element: etree._Element, kind: str, part: Part) -> None:
        self._pieces.append(element.text or "")
        for child in element:
            name = name_of(child)
            if name in ASIDES and part not in (Part.table, Part.caption):
                self.asides.append((child, part))
                self._pieces.append(" ")
            elif name in ASIDES:
                self._end(kind, part)
                self.aside(child, part)
            elif name in BLOCKS or name in _SECTIONS:
                self._end(kind, part)
                self.block(child, kind, part)
            elif name == "label":
                self._pieces.append(" ")
            elif not name or name in _INLINE or (name == "alternatives" and child.find("table") is None):
                self._pieces.append(marked_text(child))
            else:
                self._content(child, kind, part)
            self._pieces.append(child.tail or "")

    def _end(self, kind: str, part: Part) -> None:
        if text := finished("".join(self._pieces)):
            self.passages.append(Passage(kind, part, text))
        self._pieces.clear()
