"""Structured files that no reader knows. They are refused by name, and never mined as prose."""

import re

from bioglean.formats.lines import Head

_GROBID = "turn it into TEI with GROBID, or save its text"
_AS_TEXT = "save it as plain text"
_AS_RIS = "export the records as RIS"
#: What the first bytes show, what such a file is, and what to do.
_BINARY = (
    (rb"\s*%PDF-", "a PDF file", _GROBID),
    (rb"(?s)PK\x03\x04.*word/", "a Word document", _AS_TEXT),
    (rb"(?s)PK\x03\x04.*opendocument\.spreadsheet", "an OpenDocument spreadsheet", "save it as .xlsx or CSV"),
    (rb"(?s)PK\x03\x04.*opendocument\.text", "an OpenDocument text", _AS_TEXT),
    (rb"PK\x03\x04", "a zip archive", "unpack it"),
    (rb"\xd0\xcf\x11\xe0", "an old or encrypted Excel or Word file", "save it as .xlsx, CSV or plain text"),
    (rb"(?s).{257}ustar", "a tar archive", "unpack it"),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf", "a compressed file other than gzip", "unpack it"),
    (rb"PAR1\x15", "a Parquet file", "save it as CSV or JSON Lines"),
    (rb"SQLite format 3\0", "a SQLite database", "export its records"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0", "an image", "give its text"),
)
_TEXT = (
    (r"\A```(?:jsonl?|[ct]sv|xml) *\n", "a Markdown code block", "delete the lines of ```"),
    (r"\A\{\\rtf", "an RTF document", _AS_TEXT),
    (
        r"(?is)\A(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,9}<(?:!doctype html|html|head|body|meta|table)[\s>]",
        "an HTML page",
        "save its text, or fetch the article as JATS XML",
    ),
    (r"(?m)^ *@[A-Za-z]+ *\{[^\s,]*,\s*\w+ *=", "BibTeX", _AS_RIS),
    (r"(?m)^ *\\documentclass[\[{]", "LaTeX", _AS_TEXT),
    (r"(?m)^%0 .*\n(?:.*\n){0,3}%[A-Z] ", "EndNote's tagged format (.enw)", _AS_RIS),
    (r"(?m)^RT [A-Z].*\n(?:[A-Z][A-Z0-9] .*\n){3}", "RefWorks' tagged format", _AS_RIS),
    (r"(?m)^Reference Type: .*\n+(?:Record Number|Author): ", "EndNote's Show All Fields", _AS_RIS),
    (r"(?m)^<\d+>\s*\n(?:[A-Z]{2} +- |Accession Number|Unique Identifier)", "Ovid's text export", _AS_RIS),
    (r"(?m)^RECORD \d+\s*\nTITLE\s*$", "Embase's plain text", _AS_RIS),
    (r"\AScopus\s*\nEXPORT DATE:", "Scopus's plain text", _AS_RIS),
    (r"(?m)^Record #\d+ of \d+\s*\nID: ", "the Cochrane Library's plain text", _AS_RIS),
    (
        r"\A1: (?:.+\n){0,12}?.*\bPMID:\s\d+",
        "PubMed's Summary (text), which has no abstracts",
        "save the search in the format PubMed",
    ),
    (r"\A(?:\d{5,9} *(?:\n|\Z)){2,}\d*\s*\Z", "a list of ids, with no text", "save the records themselves"),
    (
        r"(?m)^(?:TI|T1|AB) +- .*\n(?: .*\n){0,99}(?:[A-Z][A-Z0-9]{1,3} *- .*\n(?: .*\n){0,99}){2}",
        "a tagged export of an unknown kind",
        _AS_RIS,
    ),
)
#: Prose may start with a tag too, as in `<i>BRAF</i> is`.
_XML = re.compile(
    r"<\?xml\s|<!DOCTYPE\s|<[\w:.-]+\s[^>]*xmlns|<(?!(?:p|i|b|u|em|strong|su[bp]|h\d|div|span|jats:\w+)\b)"
    r"[\w:.-]+(?:\s[^>]*)?>\s*<\w"
)
ELEMENT = re.compile(r"<(?:[\w.-]+:)?([^\W\d][\w.-]*)[\s/>]")


def refusal(start: bytes, head: Head) -> str | None:
    found = [(what, remedy) for shows, what, remedy in _BINARY if re.match(shows, start)]
    found += [(what, remedy) for shows, what, remedy in _TEXT if head.shows(shows)]
    if (_XML.match(head.text) or head.suffix == ".xml") and (root := ELEMENT.search(head.text)):
        found.append((f"XML with the root <{root[1]}>", "docs/formats.md lists the formats that are"))
    return "this is {}, which is not read: {}".format(*found[0]) if found else None
