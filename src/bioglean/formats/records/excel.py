"""Excel workbooks. Each visible sheet that names a column of text is a table."""

import logging
import shutil
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.lines import Options
from bioglean.formats.records.papers import Papers
from bioglean.formats.records.rows import Row
from bioglean.formats.records.table import NO_HEADER, TOP, documents_of, header_among
from bioglean.formats.source import LIMIT, TOO_LONG, Source

#: A workbook may unpack to `GRACE` bytes or to `RATIO` times its size, and never to more than `LARGEST`.
RATIO, GRACE, LARGEST = 50, 4_000_000, 1_000_000_000
_OVER = "over the limit for a workbook"
_ROWS = 1 << 20  # Excel's own limit
log = logging.getLogger(__name__)


def read_excel(source: Source, options: Options) -> Iterator[Document]:
    with Papers(source) as papers:
        read, passed = 0, []
        for path, sheet, rows in sheets(source):
            top = list(islice(rows, TOP))
            at = header_among([[cell.strip() for cell in cells] for _, cells in top], options)
            if at is None or sheet.sheet_state != "visible":
                passed += [sheet.title] if top else []
                continue
            if at:
                log.warning("%s: skipped %d rows above the header", path, at)
            header = [cell.strip() for cell in top[at][1]]
            body = ((number, cells + [""] * (len(header) - len(cells))) for number, cells in chain(top[at + 1 :], rows))
            read += yield from documents_of(path, header, body, options, papers, before=read)
        if passed and not read:
            raise InputError(
                source.path, f"no column is named {options.text_column}" if options.text_column else NO_HEADER
            )
        if passed:
            log.warning("%s: passed over sheets that are hidden or name no text: %s", source.path, ", ".join(passed))


def sheets(source: Source) -> Iterator[tuple[Path, Any, Iterator[Row]]]:
    """Each sheet, with how a message names it, and its rows."""
    with TemporaryFile() as file:
        shutil.copyfileobj(source.stream, file)  # a zip file is read from its end, and a pipe cannot be
        with _blamed(source.path):
            allowance = _allowance(source.path, file)
            found = load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
        for sheet in found:
            path = Path(f"{source.path}[{sheet.title}]") if found[1:] else source.path
            yield path, sheet, _rows(path, sheet, allowance)


def _allowance(path: Path, file: IO[bytes]) -> int:
    """How many characters and cells a sheet may give. Nothing unpacks to more than the size that the archive states."""
    with ZipFile(file) as archive:
        sizes = [(member.file_size, member.compress_size) for member in archive.infolist()]
    size = sum(unpacked for unpacked, _ in sizes)
    if size > LARGEST or sum(unpacked for unpacked, packed in sizes if unpacked > RATIO * packed) > GRACE:
        cause = f"it unpacks to more than {RATIO} times its size, or to more than {LARGEST:,} bytes"
        raise InputError(path, f"{_OVER}: {cause}; save it as CSV")
    return LIMIT + RATIO * size


def _rows(path: Path, sheet: Any, allowance: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly, and rows would be lost
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with _blamed(path):
            number, values = next((row for row in rows if row[1] or row[0] > _ROWS), (0, ()))
        if not number:
            return
        if number > _ROWS:
            raise InputError(path, f"over the limit of {_ROWS:,} rows for a sheet")
        if (size := sum(len(value) for value in values if isinstance(value, str))) > LIMIT:
            raise InputError(path, TOO_LONG, number)
        if (allowance := allowance - size - len(values)) < 0:  # a text is stored once, however many cells have it
            raise InputError(path, f"{_OVER}: its cells hold more than {RATIO} times what it stores; save it as CSV")
        cells = ["" if value is None else _text(value) for value in values]
        if "".join(cells).strip():
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else unescape(str(value))


@contextmanager
def _blamed(path: Path) -> Iterator[None]:
    """openpyxl has no error of its own for a damaged file, and warns of styles that it does not know."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadZipFile, zlib.error, EOFError, SyntaxError, LookupError, ValueError, TypeError, RuntimeError) as error:
        if isinstance(error, DefusedXmlException) or isinstance(error.__cause__, DefusedXmlException):
            raise InputError(path, "it declares XML entities, which bioglean refuses") from None
        raise InputError(path, f"a damaged Excel workbook: {error.__cause__ or error}") from None
