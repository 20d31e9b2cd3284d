"""Hashes of a run's inputs. A large file is read once, and again only when it has changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from bioglean.files import file_sha256, read_json, sha256, write_json
from bioglean.jobs.runs import STATE

_LARGE = 2**22  # bytes


def digest(path: Path) -> str:
    """The same as `sha256(path)`."""
    return sha256(path, _remembered)


def contents(paths: Iterable[Path]) -> str:
    """One hash of files and folders, by their names and what they hold, whatever their dates or places."""
    return hashlib.sha256(repr([(path.name, digest(path)) for path in paths]).encode()).hexdigest()[:16]


def _remembered(file: Path) -> str:
    status = file.stat()
    if status.st_size < _LARGE:
        return file_sha256(file)
    # No program can set ctime back.
    state = repr((str(file.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    memo = STATE / "digests" / hashlib.sha256(state.encode()).hexdigest()
    if not memo.exists():
        write_json(memo, file_sha256(file))
    return str(read_json(memo))
