"""Whole-or-nothing outputs, and hashes of files and folders."""

import errno
import hashlib
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder; it becomes `path` only if the block succeeds."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=_draft_prefix(path)) as scratch:
            draft = Path(scratch, "new", path.name)
            draft.parent.mkdir()
            yield draft
            if path.is_dir() and draft.is_dir():
                path.rename(Path(scratch, "old"))
            draft.replace(path)
    except Exception as error:
        # PyTorch, safetensors and the tokenizers each wrap this in an error of their own.
        for code in (errno.ENOSPC, errno.EDQUOT):
            if os.strerror(code) in f"{error} {error.__context__}":
                raise OSError(code, os.strerror(code), str(path)) from None
        raise


def discard_drafts(path: Path) -> None:
    """Delete what killed processes had written towards `path`."""
    for scratch in list(path.parent.glob(_draft_prefix(path) + "*")):
        shutil.rmtree(scratch, ignore_errors=True)


def _draft_prefix(path: Path) -> str:
    return f".partial-{zlib.crc32(os.fsencode(path.name)):08x}-"


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Like `atomic`, with the folder already made."""
    with atomic(path) as draft:
        draft.mkdir()
        yield draft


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
