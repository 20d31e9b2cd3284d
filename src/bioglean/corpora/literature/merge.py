"""From the sources' records to the pretraining text. Memory grows only with the number of ids."""

import gzip
import logging
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, pairwise
from pathlib import Path

from bioglean.corpora.exclusion import Exclusion, normalise
from bioglean.corpora.literature.records import Record, find_parts, read_notes, read_part
from bioglean.corpora.literature.shuffle import KEYS, Line, key_of, sort_lines
from bioglean.errors import BiogleanError
from bioglean.files import atomic_folder, write_json
from bioglean.progress import track

SHARD_CHARACTERS = 20_000_000
HELDOUT_CHARACTERS = 250_000
HELDOUT_SHARE = 0.02
_HELDOUT = "heldout.txt.gz"
log = logging.getLogger(__name__)


@dataclass
class _Summary:
    records: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    characters: int = 0


def merge(
    sources: Mapping[str, Sequence[Path | str]],
    evaluation: Iterable[tuple[str, str]],
    folder: Path,
    shard_characters: int = SHARD_CHARACTERS,
) -> None:
    """Write the shards, the held-out text and the summary.

    `sources` gives each source's folders of records, and `evaluation` the id and text of each document to keep out.
    """
    parts = [(name, part) for name, shards in sources.items() for shard in shards for part in find_parts(Path(shard))]
    summary, withdrawn, characters = _Summary(Counter(dict.fromkeys(sources, 0))), dict[str, str](), 0
    for _, part in parts:
        notes = read_notes(part)
        summary.dropped.update(notes.dropped)
        withdrawn |= notes.withdrawn
        characters += notes.characters

    records = ((source, record) for source, part in track(parts, "parts") for record in read_part(part))
    lines = _screen(records, withdrawn, Exclusion(evaluation), summary.dropped)
    with atomic_folder(folder) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as scratch:
        distinct = _distinct(sort_lines(lines, characters, Path(scratch)), summary)
        for name, placed in groupby(_place(distinct, shard_characters), key=lambda pair: pair[0]):
            with gzip.GzipFile(draft / name, "wb", compresslevel=4, mtime=0) as stream:
                stream.writelines(f"{text}\n".encode() for _, text in placed)
        dropped = dict(sorted(summary.dropped.items()))
        if summary.records.total() < 2:
            raise BiogleanError(
                f"literature: the sources leave {summary.records.total()} lines of text, and pretraining needs at "
                f"least two; dropped: {dropped or 'none'}"
            )
        write_json(draft / "summary.json", vars(summary) | {"dropped": dropped})
    log.info("kept %s, %d characters; dropped %s", dict(summary.records), summary.characters, dropped or "none")


def _screen(
    records: Iterable[tuple[str, Record]], withdrawn: Mapping[str, str], exclusion: Exclusion, dropped: Counter[str]
) -> Iterator[Line]:
    seen: set[str] = set()
    for source, record in records:
        worded = [normalise(line) for line in record.lines]
        if causes := [withdrawn[name] for name in record.ids if name in withdrawn]:
            dropped[causes[0]] += 1
        elif not exclusion.ids.isdisjoint(record.ids):
            dropped["evaluation id"] += 1
        elif any(map(exclusion.is_quoted_in, worded)):
            dropped["evaluation text"] += 1
        elif record.id in seen:
            dropped["duplicate id"] += 1
        else:
            if record.id:
                seen.add(record.id)
            yield from (Line(key_of(words), source, text) for words, text in zip(worded, record.lines, strict=True))


def _distinct(lines: Iterable[Line], summary: _Summary) -> Iterator[Line]:
    previous = None
    for line in lines:
        if line.key == previous:
            summary.dropped["duplicate text"] += 1
        else:
            previous = line.key
            summary.records[line.source] += 1
            summary.characters += len(line.text)
            yield line


def _place(lines: Iterable[Line], shard_characters: int) -> Iterator[tuple[str, str]]:
    """Give each line its file. The lowest keys are held out; so is the first line always, and the last one never."""
    name, shards, size = _HELDOUT, 0, 0
    for line, following in pairwise(chain(lines, [None])):
        assert line
        if name == _HELDOUT:
            full = size + len(line.text) > HELDOUT_CHARACTERS or line.key >= HELDOUT_SHARE * KEYS or not following
        else:
            full = size + len(line.text) > shard_characters
        if full and size:
            name, shards, size = f"train-{shards:05d}.txt.gz", shards + 1, 0
        size += len(line.text)
        yield name, line.text
