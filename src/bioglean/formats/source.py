"""An input, opened once: a file or standard input, gzipped or not, whose first bytes can be looked at."""

import gzip
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bioglean.errors import InputError

STDIN = Path("-")
#: The most characters in one line, row, text file, or XML or JSON record.
LIMIT = 16_000_000
TOO_LONG = f"over the limit of {LIMIT:,} characters for one document"
#: Past its first `GZIP_GRACE` bytes, a gzip file may unpack to this many times its size. PubMed's do to about ten.
GZIP_RATIO, GZIP_GRACE = 250, 8_000_000
_HEAD = 1 << 16


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    stream: io.BufferedReader
    #: The first bytes, which `stream` still yields.
    head: bytes

    @property
    def name(self) -> Path:
        """The file's name less any `.gz`."""
        return Path(self.path.stem if self.path.suffix.lower() == ".gz" else self.path.name)

    def text(self, encoding: str) -> io.TextIOWrapper:
        """Line ends stay as they are. Bytes that are not text become surrogates, to be blamed on their document."""
        return io.TextIOWrapper(self.stream, encoding, errors="surrogateescape", newline="")


Readable = Source | Path | str


@contextmanager
def opened(what: Readable) -> Iterator[Source]:
    if isinstance(what, Source):
        yield what
        return
    piped = Path(what) == STDIN
    path = Path("stdin" if piped else what)
    with nullcontext(sys.stdin.buffer) if piped else path.open("rb") as file:
        raw = _Replayed(file.read(_HEAD), getattr(file, "read1", file.read))
        if raw.head.startswith(b"\x1f\x8b"):
            raw = _unpacked(raw, path)
        try:
            yield Source(path, io.BufferedReader(raw, 1 << 16), raw.head)
        except UnicodeError as error:
            raise InputError(path, f"not text in the encoding that was named: {error}") from None


class _Replayed(io.RawIOBase):
    """Bytes that have been read already, and then the rest. A pipe cannot be read twice."""

    def __init__(self, head: bytes, read: Callable[[int], bytes]) -> None:
        self.head, self.count, self._read = head, 0, read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head[self.count : self.count + len(buffer)] or self._read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        return len(data)


def _unpacked(packed: _Replayed, path: Path) -> _Replayed:
    archive = gzip.GzipFile(fileobj=packed)

    def read(size: int) -> bytes:
        try:
            data = archive.read1(size)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(path, f"damaged gzip file: {error}") from None
        if archive.tell() > max(GZIP_GRACE, GZIP_RATIO * packed.count):
            raise InputError(path, f"over the limit for gzip: it unpacks to more than {GZIP_RATIO} times its size")
        return data

    def fail(fault: InputError, size: int) -> bytes:
        raise fault

    head = bytearray()
    try:
        while len(head) < _HEAD and (more := read(_HEAD)):
            head += more
    except InputError as fault:  # it waits until what lies before it has been read
        if not head:
            raise
        return _Replayed(bytes(head), partial(fail, fault))
    return _Replayed(bytes(head), read)
