"""`bioglean extract` and `bioglean convert`. `--help` imports this, and so it imports little until one is run."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError
from bioglean.extraction.choices import Find, Tag
from bioglean.formats.names import InputFormat, OutputFormat
from bioglean.paths import READY
from bioglean.progress import track

#: The exit status when some input was skipped and the rest written. 1 is a failure, and 2 a wrong command line.
SKIPPED = 3
_COUNTED = ("entities", "relations", "concept_relations", "events")
log = logging.getLogger(__name__)


class Device(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"


Inputs = Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")]
To = Annotated[
    OutputFormat | None,
    typer.Option(case_sensitive=False, help="The format to write. Else as --out's suffix says; else tsv."),
]
Out = Annotated[Path | None, typer.Option(help="The file or new folder to write; else standard output.")]
From = Annotated[
    InputFormat | None, typer.Option("--from", case_sensitive=False, help="The inputs' format; else it is recognised.")
]
MinScore = Annotated[float, typer.Option(min=0, max=1, help="Leave out findings with a lower score.")]
Encoding = Annotated[str, typer.Option(help="The inputs' encoding, such as latin-1. XML names its own.")]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="In a table, the column of the text.")]
IdColumn = Annotated[str | None, typer.Option(metavar="NAME", help="In a table, the column of the document ids.")]
Models = Annotated[
    list[Path] | None,
    typer.Option(metavar="DIR", help="A trained model's folder; may be repeated. Else the ready model."),
]
Finds = Annotated[
    list[Find] | None,
    typer.Option(case_sensitive=False, help="What to look for; may be repeated. Else all that the models can."),
]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="YOURS=MODELS", help="Read one of your entity types as one of the model's."),
]
Tagged = Annotated[
    Tag,
    typer.Option(help="Find the types that a document lacks; do so in a shared task's folder too; or find none."),
]
Link = Annotated[
    bool | None, typer.Option(help="Give mentions their database ids. The ready model does, unless told not to.")
]
Names = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="A table of your own names and ids; may be repeated.")
]
On = Annotated[Device, typer.Option(help="Where the models run.")]
Plain = Annotated[bool, typer.Option("--plain", help="Use PyTorch in float32, not the tuned path.")]


def _limit_libraries(threads: int | None) -> int | None:
    """NumPy and PyTorch read this when they are imported."""
    if threads:
        os.environ["OMP_NUM_THREADS"] = str(threads)
    return threads


Threads = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, callback=_limit_libraries, help="How many cores to use. Else all that it may."),
]


def extract(
    inputs: Inputs,
    model: Models = None,
    find: Finds = None,
    to: To = None,
    out: Out = None,
    min_score: MinScore = 0.0,
    source: From = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    types: Types = None,
    tag: Tagged = Tag.auto,
    link: Link = None,
    names: Names = None,
    device: On = Device.auto,
    plain: Plain = False,
    threads: Threads = None,
) -> None:
    """Find entities with their ids, relations and events. A bad document is skipped, with status 3."""
    from bioglean.extraction.workers import started_early

    with started_early(() if plain or device == Device.cuda else inputs, threads) as early:
        from bioglean.extraction.loading import Loader
        from bioglean.extraction.pipeline import Pipeline
        from bioglean.formats.reading import Reader
        from bioglean.formats.settings import Reading
        from bioglean.formats.writing import Writer

        run, chosen, folders = Run(), dict(map(type_pair, types or ())), model or [READY]
        settings = Reading(format=source, encoding=encoding, text_column=text_column, id_column=id_column)
        documents = Reader(settings, run.skip, answers=False).read(inputs)
        models = Loader(device.value, plain, find or (), link, names or ()).load(model or ())
        pipeline = Pipeline(models, chosen, run.skip, tag, threads)
        writer = Writer(out, to, [*inputs, *folders, *(names or ())], mentions=pipeline.finds == [Find.entities])
        writer.write(run.passing(pipeline.to_write(documents, early), min_score))
    found = " and ".join(_counted(run.counts[layer], layer.replace("_", " ")) for layer in pipeline.finds)
    log.info("found %s in %s", found, _counted(run.counts["documents"], "documents"))
    run.finish()


def convert(
    inputs: Inputs,
    to: Annotated[OutputFormat, typer.Option(case_sensitive=False, help="The format to write.")],
    out: Out = None,
    min_score: MinScore = 0.0,
    source: From = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    skip_bad: Annotated[
        bool, typer.Option("--skip-bad", help="List bad documents and go on, as extract does.")
    ] = False,
    mentions: Annotated[
        bool, typer.Option("--mentions", help="In tsv, csv or html, list the mentions, as --find entities does.")
    ] = False,
) -> None:
    """Write documents and their annotations in another format."""
    from bioglean.formats.lines import stop
    from bioglean.formats.reading import Reader
    from bioglean.formats.settings import Reading
    from bioglean.formats.writing import Writer

    run = Run()
    settings = Reading(format=source, encoding=encoding, text_column=text_column, id_column=id_column)
    documents = Reader(settings, run.skip if skip_bad else stop).read(inputs)
    Writer(out, to, inputs, mentions).write(run.passing(documents, min_score))
    run.finish()


class Run:
    """Counts what is written and what is skipped."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()

    def skip(self, fault: InputError) -> None:
        self.counts["skipped"] += 1
        log.warning("skipped %s", fault)

    def passing(self, documents: Iterable[Document], min_score: float) -> Iterator[Document]:
        from bioglean.extraction.scores import above

        for document in track(documents, "documents"):
            kept = above(document, min_score) if min_score else document
            self.counts.update(documents=1, **{key: len(getattr(kept, key)) for key in _COUNTED})
            yield kept
        if self.counts["skipped"] and not self.counts["documents"]:
            raise BiogleanError(f"{self.counts['skipped']} skipped and no document read, so nothing is written")

    def finish(self) -> None:
        if self.counts["skipped"]:
            log.warning("%d skipped, as listed above; the rest is written", self.counts["skipped"])
            raise typer.Exit(SKIPPED)


def type_pair(option: str) -> tuple[str, str]:
    theirs, _, ours = (part.strip() for part in option.rpartition("="))
    if not theirs or not ours:
        raise BiogleanError(f"--type takes your type and the model's, like Ligand=CHEMICAL, not {option!r}")
    return theirs, ours


def _counted(number: int, plural: str) -> str:
    return f"{number or 'no'} {plural.replace('ies', 'ys')[:-1] if number == 1 else plural}"
