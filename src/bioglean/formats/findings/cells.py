"""Rows for a spreadsheet, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from bioglean.formats.lines import BOM

_BREAKS = re.compile(r"[\x00-\x1f\x85\u2028\u2029]")
_FORMULA = re.compile(r"\s*[=+@-]")


def table_chunks(columns: Sequence[str], rows: Iterable[Sequence[object]], separator: str) -> Iterator[str]:
    """The header waits for the first rows, so that a failure on the way to them leaves nothing."""
    rows = iter(rows)
    yield header(columns, separator) + lines(islice(rows, 256), separator)
    yield from iter(lambda: lines(islice(rows, 256), separator), "")


def header(columns: Sequence[str], separator: str) -> str:
    """Excel opens a .csv as UTF-8 only if it starts with a byte order mark."""
    return (BOM if separator == "," else "") + lines([columns], separator)


def lines(rows: Iterable[Sequence[object]], separator: str) -> str:
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(map(as_cells, rows))
    return stream.getvalue()


def as_cells(row: Sequence[object]) -> list[object]:
    return [_cell(value) if value and isinstance(value, str) else value for value in row]


@lru_cache(maxsize=512)  # most cells repeat those of the rows just above
def _cell(value: str) -> str:
    """One line, of the same length. What a spreadsheet would run as a formula gets an apostrophe before it."""
    text = value if value.isprintable() else _BREAKS.sub(" ", value)
    return "'" + text if _FORMULA.match(text) else text
