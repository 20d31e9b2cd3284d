"""Whole-or-nothing outputs, and hashes of files and folders."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a path at which to make a file or folder; it becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        draft = Path(scratch, "new", path.name)
        draft.parent.mkdir()
        yield draft
        if path.is_dir() and draft.is_dir():
            path.rename(Path(scratch, "old"))
        draft.replace(path)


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


def sha256(path: Path) -> str:
    """A file's SHA-256; for a folder, that of its files' relative names and hashes."""
    if path.is_dir():
        listing = "".join(f"{sha256(file)}  {file.relative_to(path).as_posix()}\n" for file in visible_files(path))
        return hashlib.sha256(listing.encode()).hexdigest()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def share_folder(source: Path, target: Path) -> None:
    """Give `target` the files of `source` as hard links, so that many models hold one embedding at no cost."""
    for file in visible_files(source):
        link = target / file.relative_to(source)
        link.parent.mkdir(parents=True, exist_ok=True)
        try:
            link.hardlink_to(file)
        except OSError:  # several cluster file systems have no links between folders
            shutil.copyfile(file, link)
