"""Embase's CSV file with the fields by row: each row is a field's name and its values, and a title starts a record."""

import re
from collections.abc import Iterator

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.citation import citation
from bioglean.formats.lines import SEPARATORS, Head, Options, check_text, split_fields, whole_lines
from bioglean.formats.records.fields import TEXTS, key
from bioglean.formats.records.papers import Papers
from bioglean.formats.records.rows import rows
from bioglean.formats.source import Source

_TITLE = re.compile(rf'(?im)^ *"? *TITLE *"? *([{SEPARATORS}])')
_FIELD = rf'(?m)^ *"? *(AUTHOR NAMES|ABSTRACT|SOURCE TITLE) *"? *[{SEPARATORS}]'
_READ = ("title", "abstract", "medlinepmid", "doi", "publicationyear", "sourcetitle", "publicationtype", "pui")


def is_embase(head: Head) -> bool:
    """A table's header may start with Title too, and one of its papers be entitled ABSTRACT."""
    if not (head.shows(_TITLE.pattern) and re.search(_FIELD, head.text) and (first := _TITLE.search(head.text))):
        return False
    _, *values = split_fields(head.text[first.start() :].partition("\n")[0], first[1])
    return {*TEXTS, *_READ}.isdisjoint(map(key, values))


def read_embase(source: Source, options: Options) -> Iterator[Document]:
    if not (first := _TITLE.search(Head.of(source, options).text)):
        raise InputError(source.path, "there are no Embase records here: no row starts with TITLE")
    with Papers(source) as papers:
        for place, (number, record) in enumerate(_records(source, options, first[1]), 1):
            with options.document(source.path, number):
                title, abstract, pmid, doi, year, journal, kind, own = (check_text(record.get(at, "")) for at in _READ)
                yield papers.paper(place, title, abstract, citation(pmid, None, doi, year, journal, [kind], title), own)


def _records(source: Source, options: Options, separator: str) -> Iterator[tuple[int, dict[str, str]]]:
    start, record = 0, dict[str, str]()
    for number, cells in rows(source.path, whole_lines(source, options.encoding), separator, 1):
        name = key(cells[0])
        if name == "title" or (start and name == "abstract" and name in record):
            if start:
                yield start, record
            start, record = number, {}
        if name in _READ:
            record[name] = " ".join(cells[1:] if name == "abstract" else cells[1:2]).strip()
    if start:
        yield start, record
