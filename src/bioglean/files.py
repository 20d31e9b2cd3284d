"""Whole-or-nothing outputs, and hashes of files and folders."""

import errno
import hashlib
import json
import logging
import os
import shutil
import socket
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from bioglean.errors import InputError

#: What tells one state of a file from another.
Stamp = tuple[int, ...]
ABSENT: Stamp = ()
#: In a scratch folder: the draft's folder, the lock that its writer holds, and the sign that it did get that lock.
_NEW, _LOCK, _LOCKED = "new", "lock", "locked"
log = logging.getLogger(__name__)


def stamp(path: Path) -> Stamp:
    with suppress(FileNotFoundError, NotADirectoryError):
        found = path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns
    return ABSENT


@contextmanager
def atomic(path: Path, replacing: Stamp | None = None) -> Iterator[Path]:
    """Yield a path at which to make a file or folder; it becomes `path` only if the block succeeds.

    A folder never replaces one that holds anything. A file replaces any file, or only the one stamped `replacing`.
    Where something else is in the way, that stays, and the error says where the finished work is.
    """
    try:
        with _scratch(path) as folder:
            yield folder / path.name
            _follow_umask(folder)
            _publish(folder / path.name, path, replacing)
    except Exception as error:
        # PyTorch, safetensors and the tokenizers each wrap this in an error of their own.
        for code in (errno.ENOSPC, errno.EDQUOT):
            if os.strerror(code) in f"{error} {error.__context__}":
                raise OSError(code, os.strerror(code), str(path)) from None
        raise


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Like `atomic`, with the folder already made."""
    with atomic(path) as draft:
        draft.mkdir()
        yield draft


def discard_drafts(path: Path) -> None:
    """Delete what killed processes, on any computer, had written towards `path`. Only its sole writer may ask."""
    for scratch in list(path.parent.glob(f".partial-{_tag(path.name)}-*")):
        _remove(scratch)


def discard_output(path: Path) -> None:
    """For a job, which owns its outputs: delete the drafts, and the folder, that a job of an earlier run left."""
    discard_drafts(path)
    shutil.rmtree(path, ignore_errors=True)


@contextmanager
def _scratch(path: Path) -> Iterator[Path]:
    """A new, hidden folder beside `path`. Those that killed processes left there are cleared first."""
    ours, here = f".partial-{_tag(path.name)}-", f"-{_tag(socket.gethostname())}"
    path.parent.mkdir(parents=True, exist_ok=True)
    for other in list(path.parent.glob(".partial-*")):
        if other.name.endswith(here):
            with suppress(OSError):  # such as that its writer lives, and holds the lock
                if (other / _LOCKED).exists():
                    with FileLock(other / _LOCK, blocking=False):
                        pass
                    _remove(other)
        elif other.name.startswith(ours):  # on several network file systems, a lock holds only within one computer
            log.warning("%s is the draft of a run on another computer; delete it if that run has ended", other)
    scratch = path.with_name(ours + os.urandom(4).hex() + here)
    with ExitStack() as stack:
        stack.callback(_remove, scratch)
        scratch.mkdir()
        with suppress(OSError):  # some file systems have no locks, and there no other run clears this draft
            stack.enter_context(FileLock(scratch / _LOCK))
            (scratch / _LOCKED).touch()
        (scratch / _NEW).mkdir()
        yield scratch / _NEW


def _tag(name: str) -> str:
    return f"{zlib.crc32(os.fsencode(name)):08x}"


def _remove(scratch: Path) -> None:
    for folder in (scratch / _NEW, scratch):  # the lock goes last, so that the next run can finish this
        shutil.rmtree(folder, ignore_errors=True)


def _follow_umask(folder: Path) -> None:
    """Give all in a new folder the access that it got itself. safetensors writes files that only their owner reads."""
    mode = folder.stat().st_mode
    for path in folder.rglob("*"):
        with suppress(OSError):  # some file systems have no modes
            if path.is_dir():
                path.chmod(mode & 0o7777)
            elif path.stat().st_nlink == 1:  # else it is also another folder's file
                path.chmod(mode & 0o666)


def _publish(draft: Path, path: Path, replacing: Stamp | None) -> None:
    if replacing is None or stamp(path) in (replacing, ABSENT):
        with suppress(OSError):
            if draft.is_dir():
                path.rmdir()  # only if it is empty; Windows renames onto no folder
            elif path.is_file():
                shutil.copymode(path, draft)  # a private file stays private
        try:
            draft.replace(path)
            return
        except OSError:  # a folder with files in it, or on Windows a file that is open
            if not (draft.exists() and path.exists()):
                raise
    aside = next(free for n in count(1) if not os.path.lexists(free := path.with_name(f"new{n}-{path.name}")))
    draft.rename(aside)
    raise InputError(path, f"this is in use, or holds what this run did not write, so it stays; the output is {aside}")


def write_json(path: Path, value: Any) -> None:
    with atomic(path) as draft:
        draft.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> Any:
    """Read a JSON file that bioglean wrote itself."""
    return json.loads(path.read_bytes())


def visible_files(folder: Path) -> list[Path]:
    """Every file below a folder, sorted, less hidden ones such as Snakemake's timestamps."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def file_sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def sha256(path: Path, of_file: Callable[[Path], str] = file_sha256) -> str:
    """A file's SHA-256; for a folder, that of its files' relative names and hashes."""
    if not path.is_dir():
        return of_file(path)
    listing = "".join(f"{of_file(file)}  {file.relative_to(path).as_posix()}\n" for file in visible_files(path))
    return hashlib.sha256(listing.encode()).hexdigest()


def share_folder(source: Path, target: Path) -> None:
    """Give `target` the files of `source` as hard links, so that many models hold one embedding at no cost."""
    for file in visible_files(source):
        link = target / file.relative_to(source)
        link.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.hardlink_to(file)
        except OSError:  # several cluster file systems have no links between folders
            shutil.copyfile(file, link)
