"""Sorting more lines than fit in memory by a hash of their words: a stable shuffle that brings duplicates together."""

import gzip
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bioglean.progress import track

KEYS = 2**64


class Line(NamedTuple):
    key: int
    source: str
    text: str


def key_of(words: Sequence[str]) -> int:
    return int.from_bytes(hashlib.blake2b(" ".join(words).encode(), digest_size=8).digest())


def sort_lines(lines: Iterable[Line], characters: int, scratch: Path, room: int = 100_000_000) -> Iterator[Line]:
    """Sort lines of at most `characters` in all, holding about `room` characters at a time."""
    piles = characters // room + 1
    waiting: defaultdict[int, list[bytes]] = defaultdict(list)
    held = 0
    for line in lines:
        waiting[line.key * piles // KEYS].append(f"{line.key:016x}\t{line.source}\t{line.text}\n".encode())
        held += len(line.text)
        if held >= room:
            _spill(waiting, scratch)
            held = 0
    for pile in track(range(piles), "shuffling"):
        rows = waiting.pop(pile, [])
        if (path := scratch / f"{pile}.gz").exists():
            with gzip.open(path) as stream:
                rows += stream
            path.unlink()
        rows.sort()
        for row in rows:
            key, source, text = row[:-1].decode().split("\t")
            yield Line(int(key, 16), source, text)


def _spill(waiting: dict[int, list[bytes]], scratch: Path) -> None:
    while waiting:
        pile, rows = waiting.popitem()
        with gzip.open(scratch / f"{pile}.gz", "ab", compresslevel=1) as stream:
            stream.write(b"".join(rows))
