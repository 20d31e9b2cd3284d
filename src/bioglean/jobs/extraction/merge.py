"""Joining what the workflow's shards found and skipped."""

import csv
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.extraction.scores import above
from bioglean.files import atomic, read_json
from bioglean.formats.annotations.jsonl import read_jsonl
from bioglean.formats.findings.cells import as_cells
from bioglean.formats.writing import Writer
from bioglean.jobs.extraction.shards import FINDS, FOUND, SKIPPED
from bioglean.progress import track

log = logging.getLogger(__name__)


def merge_shards(shards: Sequence[Path], min_score: float, skipped: Path, out: Path | None = None) -> None:
    counts: Counter[str] = Counter()
    finds = read_json(shards[0] / FINDS)

    def documents() -> Iterator[Document]:
        for shard in track(shards, "shards"):
            for document in (above(each, min_score) for each in read_jsonl(shard / FOUND)):
                counts.update(documents=1, findings=sum(len(getattr(document, layer)) for layer in finds))
                yield document

    if out:
        Writer(out, mentions=finds == ["entities"]).write(documents())
        log.info("%d findings in %d documents: %s", counts["findings"], counts["documents"], out)
    with atomic(skipped) as draft, draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as stream:
        table = csv.writer(stream, delimiter="\t", lineterminator="\n")
        table.writerow(["input", "fault"])
        table.writerows(as_cells(row) for shard in shards for row in read_json(shard / SKIPPED))


def check_complete(skipped: Path, out: Path) -> None:
    """Fail if anything was skipped, so that the workflow's exit status shows it."""
    with skipped.open("rb") as stream:
        if count := sum(1 for _ in stream) - 1:
            raise BiogleanError(f"{count} skipped, as listed in {skipped}; the rest is written")
    out.touch()
