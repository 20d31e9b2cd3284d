"""One download job: its share of a source, and the parts that it has finished so far."""

import hashlib
import json
import logging
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from pathlib import Path

from bioglean.corpora.literature.client import Client
from bioglean.corpora.literature.records import Record, find_parts, read_notes, write_part
from bioglean.files import atomic

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shard:
    #: The source's key in the config.
    source: str
    url: str
    #: Of the whole source.
    limit: int | None = None
    index: int = 0
    count: int = 1
    #: The hash of the code, so that no job resumes from parts that other code wrote.
    code: str = ""

    def client(self) -> Client:
        return Client(f"literature.{self.source}.url")

    def address(self, path: str = "") -> str:
        return f"{self.url.rstrip('/')}/{path}"

    def share(self, names: Sequence[str]) -> Sequence[str]:
        return names[self.index :: self.count]

    @property
    def quota(self) -> int | None:
        """This job's part of the limit."""
        return None if self.limit is None else len(range(self.index, self.limit, self.count))


class Parts:
    """A growing folder of parts, and the room that the quota leaves."""

    def __init__(self, folder: Path, quota: int | None) -> None:
        self.folder, self._quota = folder, quota
        self.names = [part.name for part in find_parts(folder)]
        self.records = sum(read_notes(folder / name).records for name in self.names)

    @property
    def room(self) -> int | None:
        return None if self._quota is None else self._quota - self.records

    def add(self, name: str, records: Iterable[Record]) -> None:
        notes = write_part(self.folder / name, records, self.room)
        self.names.append(name)
        self.records += notes.records
        log.info("%s: kept %d records, %d so far; dropped %s", name, notes.records, self.records, notes.dropped or 0)


@contextmanager
def resumable_parts(shard: Shard, checkpoints: Path, output: Path, depends_on: object = None) -> Iterator[Parts]:
    """Gather parts below `checkpoints`, keeping those of a stopped job with the same shard and `depends_on`.

    They become `output` when the block succeeds.
    """
    folder = checkpoints / hashlib.sha256(json.dumps([astuple(shard), depends_on]).encode()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    for unfinished in list(folder.glob(".*")):  # the drafts of a job that was killed
        shutil.rmtree(unfinished, ignore_errors=True)
    parts = Parts(folder, shard.quota)
    if parts.names:
        log.info("resuming after %d records", parts.records)
    yield parts
    if parts.room == 0:
        log.info("reached this job's part of literature.%s.limit; the rest was not downloaded", shard.source)
    with atomic(output) as draft:
        shutil.move(folder, draft)
    shutil.rmtree(checkpoints)
