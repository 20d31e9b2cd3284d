"""Which format a file or a folder has."""

import re
from pathlib import Path

from bioglean.formats.annotations.gad import MASKS
from bioglean.formats.annotations.pubtator import TEXT_LINE
from bioglean.formats.chemprot import find_table
from bioglean.formats.lines import BOM
from bioglean.formats.records.table import Columns, is_header
from bioglean.formats.source import Source

_SUFFIXES = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".xml", ".nxml"], "xml"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "tsv"),
    **dict.fromkeys([".txt", ".text"], "text"),
    ".pubtator": "pubtator",
}
_XML = re.compile(r"<(\?xml\s|(!DOCTYPE\s+)?(PubmedArticle(Set)?|pmc-articleset|article|collection)[\s>])")
_JSON = re.compile(r'(\[\s*)?\{\s*"')
_KEY = re.compile(r'"(documents|passages|PubTator3)"\s*:\s*\[|"(text)"\s*:\s*"')


def folder_format(folder: Path) -> str | None:
    """The format of a corpus whose files belong together, or None for a folder of files that stand alone."""
    suffixes = {path.suffix.lower() for path in folder.iterdir() if not path.name.startswith(".")}
    if find_table(folder, "entities") and (find_table(folder, "abstracts") or suffixes <= {".tsv", ".gz"}):
        return "chemprot"
    return "standoff" if suffixes & {".a1", ".a2"} else "brat" if ".ann" in suffixes else None


def file_format(source: Source, encoding: str, columns: Columns) -> str | None:
    """By how the file starts, else by its name: BC5CDR's PubTator files end in `.txt`, and a pipe has no name."""
    head = source.head.decode(encoding, errors="replace").removeprefix(BOM).lstrip()
    named = _SUFFIXES.get(source.name.suffix.lower())
    lines = [line for line in head.splitlines() if line.strip()][:5]
    if not head:
        return named or "jsonl"
    if _XML.match(head):
        return "xml"
    if _JSON.match(head) and (key := _KEY.search(head)):
        return "bioc-json" if key[1] else "jsonl"
    if any((line := TEXT_LINE.match(each)) and line["part"] in "tT" for each in lines):
        return "pubtator"
    if named not in (None, "text", "tsv"):
        return named
    if any(MASKS["GENE"] in line and (named == "tsv" or "\t" in line) for line in lines):
        return "gad"
    if columns.text or is_header(lines[0]):
        return "tsv"
    return named
