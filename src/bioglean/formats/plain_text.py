"""Plain text: a file is a document. In a paper's text, such as a PDF gives, the reference list is marked."""

import logging
import re
from collections.abc import Iterator

from bioglean.document import Document, Part, Section
from bioglean.formats.citation import REFERENCES
from bioglean.formats.lines import Options, read_text
from bioglean.formats.source import Source

_LINE = re.compile(r"[^\r\n]+")
_HEADING = re.compile(rf"(?i)(?<![^\r\n])[ \t\f#]*+(?:\d+\.? +)?(?:{REFERENCES}):?[ \t]*+[\r\n]")
_NEXT_HEADING = re.compile(r"(?i)\W*(?:(?:fig\w*|table)\W+(?:S?\d|legend|caption)|supplement\w+ |appendix|abstract\b)")
#: A year as a reference has it, and prose seldom: `. 1971;`, `(1971)`, `, 1971.`
_YEAR = re.compile(r"[.,;] +(?:19|20)\d\d[a-z]?(?:[.,;:]| [A-Z])|\((?:19|20)\d\d[a-z]?\)")
_ENTRY = 700  # characters from one reference's year to the next
log = logging.getLogger(__name__)


def read_plain(source: Source, options: Options) -> Iterator[Document]:
    text = read_text(source, options.encoding)
    if sections := tuple(_references(text)):
        log.info("%s: the reference list is not mined", source.path)
    yield Document(source.name.stem, text, sections=sections)


def _references(text: str) -> Iterator[Section]:
    """From the heading to the last of a run of dated lines. Legends and appendices may follow it."""
    end = 0
    while heading := _HEADING.search(text, end):
        end, entries = heading.end(), 0
        for line in _LINE.finditer(text, end):
            if line.end() - end > _ENTRY or _NEXT_HEADING.match(line[0]):
                break
            if _YEAR.search(line[0]):
                end, entries = line.end(), entries + 1
        if entries > 1:
            yield Section(Part.references.value, heading.start(), end, Part.references.value)
