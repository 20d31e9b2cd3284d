"""Text files as numbered lines, and faults tied to the line that holds them."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bioglean.errors import InputError

SEPARATORS = "\t;|,"


def read_text(path: Path) -> str:
    """A whole file, with its line ends as they are."""
    return _decode(path.read_bytes(), path, 1)


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number and without its line end."""
    with path.open("rb") as stream:
        for number, raw in enumerate((raw for chunk in stream for raw in chunk.splitlines()), 1):
            if (line := _decode(raw, path, number)).strip():
                yield number, line


def split_fields(line: str, separator: str) -> list[str]:
    """A row's fields, less the quotation marks of a spreadsheet and the spaces around them."""
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # in an unquoted file, a quotation mark may simply open a sentence
        fields = line.split(separator)
    return [field.strip() for field in fields]


@contextmanager
def at_line(path: Path, number: int | None) -> Iterator[None]:
    """Report a `ValueError` as a fault of this line."""
    try:
        yield
    except ValueError as error:
        raise InputError(path, str(error), number) from None


def _decode(raw: bytes, path: Path, first_line: int) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise InputError(path, "not UTF-8 text; save the file as UTF-8", line) from None
