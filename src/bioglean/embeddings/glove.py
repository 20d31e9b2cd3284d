"""GloVe's text files: on each line a word, then its numbers."""

import codecs
import gzip
import logging
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from bioglean.embeddings.static import write_static
from bioglean.errors import InputError
from bioglean.files import sha256
from bioglean.progress import track

log = logging.getLogger(__name__)


def convert_glove(path: Path, member: str, folder: Path) -> None:
    """Make an embedding of a .txt or .txt.gz file, or of the file `member` in a .zip."""
    words, vectors = read_glove(path, member)
    write_static(words, vectors, folder, provenance={"inputs": {str(path): sha256(path)}})
    log.info("%d words, %d wide", *vectors.shape)


def read_glove(path: Path, member: str = "") -> tuple[list[str], np.ndarray]:
    """The words and their (words, width) vectors. A word that is listed again keeps its first vector."""
    name = f"{path}/{member}" if path.suffix == ".zip" else str(path)
    vectors: dict[str, np.ndarray] = {}
    width, promised, listed = 0, None, 0
    with _open(path, member) as stream:
        for number, fields in track(_rows(stream), "reading vectors"):
            if not width and len(fields) == 2 and all(map(bytes.isdigit, fields)):  # word2vec's header line
                promised, width = map(int, fields)
                continue
            width = width or len(fields) - 1
            try:
                vectors.setdefault(*_parse(fields, width))
            except ValueError as error:
                raise InputError(name, str(error), number) from None
            listed += 1
    if not vectors:
        raise InputError(name, "it has no vectors")
    if promised not in (None, listed):
        raise InputError(name, f"its header promises {promised} words, but it has {listed}")
    if listed > len(vectors):
        log.warning("%s: %d lines repeat a word, which keeps its first vector", name, listed - len(vectors))
    return list(vectors), np.stack(list(vectors.values()))


@contextmanager
def _open(path: Path, member: str) -> Iterator[Iterable[bytes]]:
    try:
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                if member not in archive.namelist():
                    held = ", ".join(archive.namelist())
                    raise InputError(path, f"it has no {member}; set embeddings.glove.member to one of: {held}")
                with archive.open(member) as stream:
                    yield stream
        else:
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
                yield lines
    except (zipfile.BadZipFile, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(path, f"not a whole {path.suffix} file: {error}") from None


def _rows(stream: Iterable[bytes]) -> Iterator[tuple[int, list[bytes]]]:
    """Numbered rows of fields. They are split as bytes, since some published words are or hold Unicode spaces."""
    for number, line in enumerate((line for chunk in stream for line in chunk.splitlines()), 1):
        if fields := (line.removeprefix(codecs.BOM_UTF8) if number == 1 else line).split():
            yield number, fields


def _parse(fields: list[bytes], width: int) -> tuple[str, np.ndarray]:
    if not width:
        raise ValueError("expected a word and its numbers, with spaces between")
    # A few of glove.840B's words have spaces in them, like ". . .". Any other surplus is a number too many.
    word, numbers = fields[:-width], fields[-width:]
    if not word or (len(word) > 1 and _is_number(word[-1])):
        raise ValueError(f"expected a word and {width} numbers, as on the first line, but found {len(fields)} fields")
    try:
        with np.errstate(over="ignore"):
            vector = np.array(list(map(float, numbers)), np.float32)
    except ValueError:
        wrong = next(field for field in numbers if not _is_number(field))
        raise ValueError(f"{wrong.decode(errors='replace')!r} is not a number") from None
    if not np.isfinite(vector).all():
        raise ValueError("a number is not finite")
    return b" ".join(word).decode("utf-8"), vector


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
