"""Text that is already on disk: one abstract or paragraph a line, with or without an id and a tab before it."""

import gzip
import logging
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from bioglean.corpora.exclusion import paper_id
from bioglean.corpora.literature.records import Record, write_part
from bioglean.errors import BiogleanError, InputError
from bioglean.formats.annotations.saved_rows import unquoted
from bioglean.progress import track

_ID = re.compile(r" *(\S*) *\t")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_OTHER_FORMATS = {".csv", ".xml", ".nxml", ".html", ".json", ".jsonl"}
log = logging.getLogger(__name__)


def collect(paths: Sequence[Path], folder: Path, limit: int | None) -> None:
    if not paths:
        raise BiogleanError(f"literature.{folder.name}: the folders hold no files")
    records = (record for path in paths for record in read_text_file(path))
    notes = write_part(folder, track(records, "records"), limit)
    log.info("kept %d records, dropped %s", notes.records, notes.dropped or "none")


def read_text_file(path: Path) -> Iterator[Record]:
    """Lines that follow each other under one id are one record. A number is taken for a PMID."""
    for name, rows in groupby(_rows(path), key=lambda row: row[0]):
        if name:
            yield Record(paper_id(name) or name, tuple(text for _, text in rows))
        else:
            yield from (Record(lines=(text,)) for _, text in rows)


def _rows(path: Path) -> Iterator[tuple[str, str]]:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in _OTHER_FORMATS:
        raise InputError(path, "expected plain text, or an id, a tab and text, with one abstract or paragraph a line")
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as stream:
            for number, line in enumerate(stream, 1):
                if _NOT_TEXT.search(line):
                    raise InputError(path, "not UTF-8 text; save the file as UTF-8", number)
                if not line.strip():
                    continue
                if match := _ID.match(line):
                    yield unquoted(match[1]), unquoted(line[match.end() :].strip())
                elif suffix == ".tsv":
                    raise InputError(path, "expected an id, a tab and text; name a file of plain lines .txt", number)
                else:
                    yield "", line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(path, f"damaged gzip file: {error}") from None
