"""Extraction in the workflow: the job for one input."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from bioglean.database.batch import VERDICTS, Batch, new_batch
from bioglean.database.inputs import Inputs
from bioglean.database.recipe import recipe_of
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.extraction.loading import Loader
from bioglean.extraction.pipeline import NothingToSearchError, Pipeline
from bioglean.files import atomic_folder, write_json
from bioglean.formats.sql import session
from bioglean.formats.writing import Writer
from bioglean.jobs.extraction.settings import Shard
from bioglean.progress import track

FOUND, SKIPPED, FINDS = "found.jsonl.gz", "skipped.json", "finds.json"
#: The same findings as rows for the database, with the deletions.
BATCH = "batch"
log = logging.getLogger(__name__)


def extract_shard(
    source: Path, models: Sequence[Path], ready: Path, settings: Shard, out: Path, vocabularies: Path | None = None
) -> None:
    """A bad document is listed, and fails nothing: a retry would only meet it again."""
    skipped = []

    def skip(fault: InputError) -> None:
        log.warning("skipped %s", fault)
        skipped.append([str(source), str(fault)])

    loader = Loader(settings.device, False, settings.find, settings.link, settings.names, ready, vocabularies)
    pipeline = Pipeline(loader.load(models), settings.types, skip, settings.tag)
    inputs, recipe = Inputs(settings, skip), recipe_of(loader, list(models), settings.types, settings.tag)
    records = inputs.read([source])

    def sent(batch: Batch) -> Iterator[Document]:
        for record in records:
            if record.version:
                yield batch.send(record)
            else:
                batch.note(record)

    def found(batch: Batch) -> Iterator[Document]:
        try:
            yield from (batch.take(document, recipe) for document in pipeline.to_write(sent(batch)))
        except NothingToSearchError as error:
            skip(InputError(source, str(error)))

    with atomic_folder(out) as draft:
        with session(draft) as sql, new_batch(sql, draft / BATCH) as batch:
            Writer(draft / FOUND).write(track(found(batch), "documents"))
        write_json(draft / BATCH / VERDICTS, inputs.verdicts)
        write_json(draft / SKIPPED, skipped)
        write_json(draft / FINDS, pipeline.finds)
