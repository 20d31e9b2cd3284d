"""Extraction in the workflow: the job for one input."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.extraction.loading import Loader
from bioglean.extraction.pipeline import NothingToSearchError, Pipeline
from bioglean.files import atomic_folder, write_json
from bioglean.formats.reading import Reader
from bioglean.formats.writing import Writer
from bioglean.jobs.extraction.settings import Shard
from bioglean.progress import track

FOUND, SKIPPED, FINDS = "found.jsonl.gz", "skipped.json", "finds.json"
log = logging.getLogger(__name__)


def extract_shard(
    source: Path, models: Sequence[Path], ready: Path, settings: Shard, out: Path, vocabularies: Path | None = None
) -> None:
    """A bad document is listed, and fails nothing: a retry would only meet it again."""
    skipped = []

    def skip(fault: InputError) -> None:
        log.warning("skipped %s", fault)
        skipped.append([str(source), str(fault)])

    loaded = Loader("cpu", False, settings.find, settings.link, settings.names, ready, vocabularies).load(models)
    pipeline = Pipeline(loaded, settings.types, skip, settings.tag)
    documents = Reader(settings, skip, answers=False).read([source])

    def found() -> Iterator[Document]:
        try:
            yield from pipeline.extract(documents)
        except NothingToSearchError as error:
            skip(InputError(source, str(error)))

    with atomic_folder(out) as draft:
        Writer(draft / FOUND).write(track(found(), "documents"))
        write_json(draft / SKIPPED, skipped)
        write_json(draft / FINDS, pipeline.finds)
