"""A corpus's unquoted, tab-separated rows, after a spreadsheet has saved them."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path

from bioglean.errors import InputError
from bioglean.formats.lines import SEPARATORS, Line, raw_lines, split_fields

#: The lines that show how a table was saved.
TOP = 100
_HEADER = re.compile(r"\W*pmid\b", re.IGNORECASE)
_ROW = re.compile(r'"?[\w.+-]+"?([;|,])')
_FLOAT = re.compile(r"\d{1,15}(\.0+|(\.\d{1,15})?[eE]\+\d\d?)")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
log = logging.getLogger(__name__)


def body(path: Path, encoding: str) -> Iterator[Line]:
    """The rows that are not empty. The corpus has no header rows, but a spreadsheet may."""
    lines = raw_lines(path, encoding)
    return (line for line in lines if line[1].strip(SEPARATORS + ' "') and not _HEADER.match(line[1]))


def tabbed(path: Path, encoding: str) -> Iterator[Line]:
    """The rows with tabs between their fields, whatever the separator was, less any heading above them."""
    lines = body(path, encoding)
    top = list(islice(lines, TOP))
    if top and not any("\t" in line for _, line in top):
        if not (separators := Counter(row[1] for _, line in top if (row := _ROW.match(line)))):
            raise InputError(path, "expected tab-separated fields, but the rows have no tabs", top[0][0])
        ((separator, _),) = separators.most_common(1)
        lines = ((number, "\t".join(split_fields(line, separator))) for number, line in chain(top, lines))
        top = list(islice(lines, TOP))
    rows = (at for at, (_, line) in enumerate(top) if line.strip().isdecimal() or "\t" in line.strip())
    if first := next(rows, 0):
        log.warning("%s: skipped %d lines above the first row", path, first)
    return chain(top[first:], lines)


def unquoted(field: str) -> str:
    """Undo the quoting of spreadsheets and pandas. The csv module would misread text that only begins with a quote."""
    match = _QUOTED.fullmatch(field)
    return match[1].replace('""', '"') if match else field


def unfloated(field: str) -> str:
    """`12` for `12.0` or `1.2E+01`, which a spreadsheet makes of it."""
    field = field.strip()
    return str(int(number)) if _FLOAT.fullmatch(field) and (number := Decimal(field)) == int(number) else field
