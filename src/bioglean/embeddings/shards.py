"""Reading the pretraining text: `train-*.txt.gz` and `heldout.txt.gz`, with one paragraph a line."""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Sized
from pathlib import Path
from typing import TypeVar

from bioglean.errors import InputError

HELDOUT = "heldout.txt.gz"
Line = TypeVar("Line", bound=Sized)


def training_shards(text: Path) -> list[Path]:
    """The shards that hold any text."""
    shards = [path for path in sorted(text.glob("train-*.txt.gz")) if any(paragraphs(path))]
    if not shards:
        raise InputError(text, "there is no text in its train-*.txt.gz files")
    return shards


def paragraphs(path: Path) -> Iterator[str]:
    """The lines of a shard that are not blank."""
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
            yield from filter(None, map(str.strip, lines))
    except (gzip.BadGzipFile, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise InputError(path, f"not gzipped UTF-8 text: {error}") from None


def take(lines: Iterable[Line], characters: float) -> Iterator[Line]:
    """Whole lines, up to the one that brings them to `characters`. An iterator can be read on from there."""
    for line in lines:
        yield line
        characters -= len(line)
        if characters <= 0:
            return


def blocks(lines: Iterator[Line], size: int) -> Iterator[list[Line]]:
    """Runs of paragraphs or sentences, each ending with the one that brings their lengths to `size`."""
    return iter(lambda: list(take(lines, size)), [])


def sample(shards: list[Path], characters: float) -> Iterator[str]:
    """About `characters` of text, an equal share from the start of each shard."""
    for shard in shards:
        yield from take(paragraphs(shard), characters / len(shards))
