"""The parts that the page is made of. All their text is plain: the template escapes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bioglean.report.records import Example


@dataclass(frozen=True)
class Cell:
    text: str
    #: CSS classes: `quoted` for a paper's figure, `absent`, `strong`, `label`, `hash`, `right` or `wrong`.
    style: str = ""
    #: From 0 to 1, how deeply a `right` or `wrong` cell is tinted.
    shade: float = 0.0
    columns: int = 1


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    #: A row of one cell is a heading for those below it.
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def holds_labels(self, column: int) -> bool:
        return any(row[column].style in ("label", "hash") for row in self.rows if len(row) > column)


@dataclass(frozen=True)
class Chart:
    title: str
    svg: str
    note: str = ""


@dataclass(frozen=True)
class Examples:
    title: str
    examples: Sequence[Example]
    note: str = ""


@dataclass(frozen=True)
class Listing:
    title: str
    text: str
    note: str = ""


Block = Table | Chart | Examples | Listing


@dataclass(frozen=True)
class Section:
    title: str
    lead: str
    blocks: Sequence[Block]
    warning: str = ""


@dataclass(frozen=True)
class Headline:
    title: str
    f1: float
    lines: Sequence[str]
    quoted: str = ""
    benchmark: bool = True


NOT_RUN = Cell("not run", "absent")


def label(text: str) -> Cell:
    return Cell(text, "label")


def figure(value: float | None, style: str = "", form: str = ".2f") -> Cell:
    return Cell("–", "absent") if value is None else Cell(format(value, form), style)


def quoted(value: float | None, form: str = ".2f") -> Cell:
    return figure(value, "quoted", form)
