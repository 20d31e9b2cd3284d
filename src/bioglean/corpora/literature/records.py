"""What every source hands to the merge: folders, called parts, of records and of notes on what was left out."""

import gzip
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from bioglean.files import atomic_folder, read_json, write_json

DELETED, RETRACTED = "deleted", "retracted"
_RECORDS, _NOTES = "records.jsonl.gz", "notes.json"


class Record(NamedTuple):
    """An abstract, or the paragraphs of an article."""

    id: str | None = None
    lines: tuple[str, ...] = ()
    #: The same paper's ids in other sources.
    aliases: tuple[str, ...] = ()
    #: Why the source does not want this record used, if it does not.
    dropped: str | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.aliases) if self.id else self.aliases


@dataclass
class Notes:
    records: int = 0
    characters: int = 0
    dropped: dict[str, int] = field(default_factory=dict)
    #: Deleted and retracted papers by id, with the cause. The merge drops their copies in every source.
    withdrawn: dict[str, str] = field(default_factory=dict)


def write_part(folder: Path, records: Iterable[Record], limit: int | None = None) -> Notes:
    """Keep the first `limit` usable records, and count all the others by cause."""
    notes, dropped = Notes(), Counter[str]()
    with atomic_folder(folder) as draft:
        with gzip.GzipFile(draft / _RECORDS, "wb", compresslevel=4, mtime=0) as stream:
            for record in records:
                lines = [" ".join(words) for line in record.lines if (words := line.split())]
                if record.dropped in (DELETED, RETRACTED):
                    notes.withdrawn |= dict.fromkeys(record.ids, record.dropped)
                    if lines:  # a bare notice loses no text here
                        dropped[record.dropped] += 1
                elif record.dropped or not lines:
                    dropped[record.dropped or "no text"] += 1
                elif notes.records == limit:
                    dropped["over the limit"] += 1
                else:
                    stream.write(json.dumps([record.id, lines, record.aliases], ensure_ascii=False).encode() + b"\n")
                    notes.records += 1
                    notes.characters += sum(map(len, lines))
        notes.dropped = dict(dropped)
        write_json(draft / _NOTES, asdict(notes))
    return notes


def find_parts(folder: Path) -> list[Path]:
    """The parts at or below a folder, in a stable order."""
    return sorted(path.parent for path in folder.rglob(_NOTES))


def read_notes(part: Path) -> Notes:
    return Notes(**read_json(part / _NOTES))


def read_part(part: Path) -> Iterator[Record]:
    with gzip.open(part / _RECORDS) as stream:
        for name, lines, aliases in map(json.loads, stream):
            yield Record(name, tuple(lines), tuple(aliases))
