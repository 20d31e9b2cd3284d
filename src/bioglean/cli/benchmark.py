"""`bioglean benchmark`. It imports what it needs when it is called, so that other commands start at once."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bioglean.errors import require

BERT_BASE = "google-bert/bert-base-cased"


def benchmark(
    corpus: Annotated[
        Path | None, typer.Argument(help="Documents with entities. The default is the model's own reported split.")
    ] = None,
    model: Annotated[
        list[Path] | None,
        typer.Option(help="A model folder; may be repeated. Else ChemProt's `fast`, or the ready model."),
    ] = None,
    threads: Annotated[int | None, typer.Option(min=1, help="For every system. The default is every core.")] = None,
    bert: Annotated[str, typer.Option(help="The encoder of the per-pair baseline: a name or a folder.")] = BERT_BASE,
    sample: Annotated[int, typer.Option(min=1, help="How many pairs each baseline is timed on.")] = 1000,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Time models on the CPU, start-up included: a relation model beside BERT-base and flair."""
    require("torch", "transformers", "flair")
    from bioglean.benchmark.race import as_table, race

    result = race(model or [], corpus, threads, bert, sample)
    print(json.dumps(asdict(result), indent=1) if as_json else as_table(result))
