"""Documents from the records of one file, whatever its format."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from types import TracebackType
from typing import Any, Self
from unicodedata import normalize

from bioglean.document import Document, Part
from bioglean.formats.citation import KEYS, abstract_document, citation
from bioglean.formats.records.fields import Layout
from bioglean.formats.records.labelled import labelled_document
from bioglean.formats.source import Source

#: What R, pandas, spreadsheets and Scopus write where there is no value.
_MISSING = re.compile(r"|NA|NaN|nan|#?N/A|n/a|None|NULL|null|-|(?i:\[?no abstract(?: is)? available\.?\]?\.?)")
_FLOAT = re.compile(r"(?<=^\d{4})\.0$|(?<=\d{5})\.0$")
_WORD = re.compile(r"(?<!\S)[a-z]{2,}\b")
_BETWEEN = re.compile(r"[;|]|', '")
_YES = ("true", "yes", "y", "1", "1.0")
log = logging.getLogger(__name__)


class Papers:
    """Names each record, and says in the end how many had only a title."""

    def __init__(self, source: Source) -> None:
        self._path, self._stem = source.path, source.name.stem
        self._read = self._titles = 0
        self._unmined: dict[str, None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if kind is None and self._titles == self._read > 0:
            log.warning("%s: there are only titles here, and no abstracts", self._path)
        elif kind is None and self._titles:
            log.info("%s: %d of %d records have only a title", self._path, self._titles, self._read)
        if self._unmined:
            names = ", ".join(list(self._unmined)[:5])
            log.warning("%s: the prose in %s is not mined; --text-column chooses the text", self._path, names)

    def paper(self, place: int, title: str, abstract: str, metadata: dict[str, Any], own: str = "") -> Document:
        """`own` is the source's own id. A bare number gets the file's name before it, lest it pass for a PMID."""
        abstract = "" if _MISSING.fullmatch(abstract.strip()) else abstract
        if not (title + abstract).strip():
            raise ValueError("the record has no title and no abstract")
        self._read, self._titles = self._read + 1, self._titles + (not abstract)
        own = own if own and not own.isdecimal() else f"{self._stem}-{own or place}"
        name = metadata.get("pmid") or metadata.get("pmcid") or metadata.get("doi") or own
        return abstract_document(name, title, abstract, metadata)

    def row(self, place: int, layout: Layout, cells: Sequence[str], others: dict[str, Any]) -> Document:
        """`others` are the fields that may become metadata."""
        row = {part: cells[at] for part, at in layout.places.items()}
        if layout.labelled:
            return labelled_document(row, layout, others, self._stem, place)
        check_prose(layout, cells)
        for at in layout.unknown:
            if cells[at].count(" ") > 1 and layout.names[at] not in self._unmined and _is_prose(cells[at], 30):
                self._unmined[layout.names[at]] = None
        title, text = row.get("title", ""), row.get("text", "")
        if not (title + text).strip():
            raise ValueError(f"the {layout.names[layout.places['text' if 'text' in row else 'title']]} column is empty")
        given = {part: each.strip() for part, each in row.items() if not _MISSING.fullmatch(each.strip())}
        if "pmid" in given and not (given["pmid"].isascii() and given["pmid"].isdecimal()):
            given["pmid"] = _digits(given["pmid"])
        known = _citation(given)
        name = _FLOAT.sub("", row["id"].strip()) if "id" in row else ""
        if "://" in name and known.keys() & {"pmid", "pmcid", "doi"}:
            name = ""  # the address of a record in Zotero or OpenAlex
        own = _FLOAT.sub("", given.get("own id") or given.get("pmid") or given.get("pmcid") or given.get("doi", ""))
        used = {layout.names[layout.places[part]] for part in ("text", "title", "id" if name else "") if part in row}
        document = self.paper(place, title, text, _metadata(others, used, known), own)
        if not layout.abstract and text:  # a title may go before any text
            parts = (replace(each, part=None) if each.part == Part.abstract else each for each in document.sections)
            document = replace(document, sections=tuple(parts) if title else ())
        return replace(document, id=name) if name else document


def check_prose(layout: Layout, cells: Sequence[str]) -> None:
    """Where only the title has a known name, the text may have another."""
    if "text" not in layout.places:
        for name in (layout.names[at] for at in layout.unknown if _is_prose(cells[at], 2)):
            title = layout.names[layout.places["title"]]
            raise ValueError(f"{name} holds prose: name it with --text-column, or name {title} to read only titles")


def _digits(pmid: str) -> str:
    """A PMID that a spreadsheet has taken for a quantity."""
    pmid = normalize("NFKC", pmid)
    if found := re.fullmatch(r"(\d)[.,](\d+)[eE]\+?0?(\d)", pmid):
        if len(found[2]) < int(found[3]):
            raise ValueError(f"a spreadsheet has rounded the PMID to {pmid}: save the column as text")
        return found[1] + found[2][: int(found[3])]
    found = re.fullmatch(r"(\d+|\d{1,3}(?:[,.'’ ]\d{3})+)(?:[.,]00?)?", pmid)
    return re.sub(r"\D", "", found[1]) if found else pmid


def _is_prose(cell: str, words: int) -> bool:
    """Whether it has so many words in lower case, and ends as a sentence does unless it is long."""
    count = len(_WORD.findall(cell[:2000]))
    return count >= max(words, 8) or (count >= words - 1 and cell.count(" ") > 1 and cell.rstrip()[-1] in ".!?")


def _citation(given: dict[str, str]) -> dict[str, Any]:
    def find(part: str, pattern: str) -> str | None:
        return found[1] if part in given and (found := re.search(pattern, given[part])) else None

    return citation(
        given.get("pmid")
        or find("extra", r"\bPMID: *(\d+)")
        or find("url", r"(?:pubmed\.ncbi\.nlm\.nih\.gov|nih\.gov/pubmed)/(\d+)")
        or find("full", r"'pmid': '(\d+)'")
        or (given.get("own id") if given.get("source") == "MED" else None),
        given.get("pmcid") or find("extra", r"\bPMCID: *(PMC\d+)") or find("unnamed", r"^(PMC\d+)$"),
        given.get("doi") or find("extra", r"\bDOI: *(\S+)") or find("full", r"'doi': '([^']+)'"),
        given.get("date") or find("full", r"'pubYear': '(\d+)'"),
        given.get("journal"),
        _BETWEEN.split(given.get("types") or find("full", r"'pubType': \[?'(.{0,500}?)'[]}]") or ""),
        given.get("title") or given.get("unread title", ""),
        given.get("retracted", "").lower() in _YES or bool(find("corrections", r"(?i)(retraction (?:in|of))")),
    )


def _metadata(others: dict[str, Any], used: set[str], known: dict[str, Any]) -> dict[str, Any]:
    """A field with the name of one of ours, but a value that is none, is kept under another name."""
    return {
        f"{name} as given" if name in KEYS and name not in known else name: value
        for name, value in others.items()
        if name not in used
    } | known
