"""`bioglean add` and `bioglean query`. `--help` imports this, and so it imports little until one is run."""

import logging
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bioglean.cli import extract as e
from bioglean.document import Document, Part
from bioglean.errors import BiogleanError
from bioglean.extraction.choices import Tag
from bioglean.formats.names import OutputFormat

log = logging.getLogger(__name__)


class Effect(StrEnum):
    up = "up"
    down = "down"


class Verdict(StrEnum):
    accepted = "accepted"
    rejected = "rejected"
    relabelled = "relabelled"
    unjudged = "unjudged"


Folder = Annotated[Path, typer.Argument(metavar="DB", help="The database's folder.")]
Names = list[str] | None


def add(
    database: Folder,
    inputs: e.Inputs,
    model: e.Models = None,
    find: e.Finds = None,
    min_score: e.MinScore = 0.0,
    source: e.From = None,
    encoding: e.Encoding = "utf-8",
    text_column: e.TextColumn = None,
    id_column: e.IdColumn = None,
    types: e.Types = None,
    tag: e.Tagged = Tag.auto,
    link: e.Link = None,
    names: e.Names = None,
    device: e.On = e.Device.auto,
    plain: e.Plain = False,
    threads: e.Threads = None,
) -> None:
    """Extract into a database, or add a table of verdicts. Revisions, deletions and retractions are applied."""
    from bioglean.database import adding
    from bioglean.database.recipe import Recipe, recipe_of
    from bioglean.extraction.loading import Loader
    from bioglean.extraction.pipeline import Pipeline
    from bioglean.extraction.scores import above
    from bioglean.formats.settings import Reading

    run, chosen = e.Run(), dict(map(e.type_pair, types or ()))
    settings = Reading(format=source, encoding=encoding, text_column=text_column, id_column=id_column)
    loader = Loader(device.value, plain, find or (), link, names or ())

    def recipe() -> Recipe:
        return recipe_of(loader, model or [], chosen, tag, min_score)

    def load() -> adding.Extract:
        pipeline = Pipeline(loader.load(model or ()), chosen, run.skip, tag, threads)

        def extract(documents: Iterable[Document]) -> Iterable[Document]:
            return (above(each, min_score) if min_score else each for each in pipeline.to_write(documents))

        return extract

    log.info("%s", adding.summary(adding.add(database, inputs, recipe, load, settings, run.skip)))
    run.finish()


def query(
    context: typer.Context,
    database: Folder,
    entity: Annotated[
        Names, typer.Option(metavar="X", help="A name or an id, at either end. Repeated: the findings among them.")
    ] = None,
    head: Annotated[Names, typer.Option(metavar="X", help="What acts.")] = None,
    tail: Annotated[Names, typer.Option(metavar="X", help="What is acted on.")] = None,
    any: Annotated[bool, typer.Option("--any", help="With several --entity: the findings of each.")] = False,
    species: Annotated[
        str | None, typer.Option(metavar="NAME", help="human, mouse or rat. Else a gene's name covers all three.")
    ] = None,
    below: Annotated[
        bool, typer.Option("--below", help="Take in a family's members, and what is below a heading in MeSH.")
    ] = False,
    effect: Annotated[Effect | None, typer.Option(case_sensitive=False, help="What the head does to the tail.")] = None,
    mechanism: Annotated[Names, typer.Option(metavar="NAME", help="Such as activity, expression or binding.")] = None,
    type: Annotated[Names, typer.Option(metavar="NAME", help="A type or subtype, such as CPR:4 or INHIBITOR.")] = None,
    min_score: e.MinScore = 0.0,
    since: Annotated[
        int | None, typer.Option(metavar="YEAR", max=9999, min=1, help="Published in this year or later.")
    ] = None,
    until: Annotated[
        int | None, typer.Option(metavar="YEAR", max=9999, min=1, help="Published in this year or earlier.")
    ] = None,
    part: Annotated[list[Part] | None, typer.Option(case_sensitive=False, help="Where in the article.")] = None,
    verdict: Annotated[
        list[Verdict] | None, typer.Option(case_sensitive=False, help="Else all but the rejected findings.")
    ] = None,
    to: Annotated[
        OutputFormat | None,
        typer.Option(case_sensitive=False, help="tsv is the evidence. Else pairs, or as a suffix like .html says."),
    ] = None,
    out: e.Out = None,
    judged: Annotated[
        bool, typer.Option("--judged", help="Write all the judged relations as a corpus to train on, in JSON Lines.")
    ] = False,
) -> None:
    """Ask a database. A filter may be repeated, and then any of its values will do."""
    from bioglean.database.database import Database
    from bioglean.database.question import Question
    from bioglean.formats.writing import Writer

    asked = {name: value for name, value in context.params.items() if value and name in Question.__annotations__}
    if not judged:
        Database(database).write(out, to, **asked)
    elif asked:
        raise BiogleanError("--judged writes all the judged relations, and takes no filter")
    else:
        Writer(out, to or "jsonl", [database]).write(Database(database).judged())
