"""The rows of a table as a spreadsheet or a script saved it: quoted or not, with cells that may span lines."""

import csv
from collections import deque
from collections.abc import Iterator

from bioglean.formats.lines import Line
from bioglean.formats.source import LIMIT

#: The number of a row's first line, and its cells.
Row = tuple[int, list[str]]


def rows(lines: Iterator[Line], separator: str) -> Iterator[Row]:
    """Each row that is not blank. `lines` have their line ends. A cell's white space is kept, for offsets count it.

    Only where the `separator` itself ends in a space, as in `id, text`, are the spaces after it passed over.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LIMIT))
    waiting: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        while line := waiting.popleft() if waiting else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=separator[0], skipinitialspace=bool(separator[1:]), strict=True))
        except StopIteration:
            return
        except csv.Error:  # in an unquoted file, a quotation mark may simply open a sentence
            cells = taken[0][1].rstrip("\r\n").split(separator[0])
            waiting.extendleft(reversed(taken[1:]))
        if "".join(cells).strip():
            yield taken[0][0], cells
