"""The rows of a table as a spreadsheet or a script saved it: quoted or not, with cells that may span lines."""

import csv
import logging
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from bioglean.errors import InputError
from bioglean.formats.lines import Line
from bioglean.formats.source import LIMIT, TOO_LONG

#: The number of a row's first line, and its cells.
Row = tuple[int, list[str]]
log = logging.getLogger(__name__)


def rows(path: Path, lines: Iterator[Line], separator: str, width: int) -> Iterator[Row]:
    """Each row that is not blank. `lines` have their line ends. A cell's white space is kept, for offsets count it.

    Only where the `separator` itself ends in a space, as in `id, text`, are the spaces after it passed over.
    """
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LIMIT))
    mark = separator[0]
    waiting: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        size = 0
        while line := waiting.popleft() if waiting else next(lines, None):
            taken.append(line)
            if (size := size + len(line[1])) > LIMIT:
                raise InputError(path, f"{TOO_LONG}; or a quotation mark opens here, and is never closed", taken[0][0])
            yield line[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=mark, skipinitialspace=bool(separator[1:]), strict=True))
            if (len(taken) > 1 or len(cells) < width) and _whole_rows([line for _, line in taken], mark, width):
                log.warning("%s:%d: a quotation mark opens a cell here; it is read as text", path, taken[0][0])
                raise csv.Error
        except StopIteration:
            return
        except csv.Error:  # in an unquoted file, a quotation mark may simply open a sentence
            cells = taken[0][1].rstrip("\r\n").split(mark)
            waiting.extendleft(reversed(taken[1:]))
        if "".join(cells).strip():
            yield taken[0][0], cells


def _whole_rows(lines: list[str], mark: str, width: int) -> bool:
    """Whether lines that quotation marks would join are each a row. Prose has commas, so there an id must show it."""
    lines = [line for line in lines if line.strip()]
    if width < 2 or not lines or any(line.count(mark) < width - 1 for line in lines):
        return False
    if mark == "\t":  # but a cell's own lines may be indented, or have tabs of their own
        alike = len({line.startswith(mark) for line in lines}) == 1
        return alike and all(line.rstrip().count(mark) < width for line in lines)
    starts = [re.match(rf"([A-Za-z_-]*)\d+[{mark}](?!\d{{3}}\b)", line) for line in lines]
    return len(lines) > 1 and all(starts) and len({start[1] for start in starts if start}) == 1
