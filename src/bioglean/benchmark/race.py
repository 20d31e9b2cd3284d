"""Each system in a process of its own, one after another, on the same documents with the same threads."""

import json
import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import bioglean
from bioglean.benchmark.processes import PYTHON, measure, on_cpu
from bioglean.corpora.download import download_corpus
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.splits import load_split
from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError
from bioglean.extraction.entity_types import TypeMap
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.models.relations.candidates import Schema, candidate_pairs
from bioglean.neural.manifest import MODEL, read_manifest
from bioglean.neural.runtime.cores import threads as every_core
from bioglean.neural.slots.hub import cached_vocabulary
from bioglean.paths import READY, parse_run
from bioglean.text.sentences import split_sentences

_USUAL = ("cpu/models/chemprot/fast", "paper/models/chemprot/fast")


@dataclass(frozen=True)
class Lap:
    system: str
    #: From the start of the process to its end. A sample's time is scaled up to the whole; start-up is not.
    seconds: float
    megabytes: int
    #: The share of the work that was run.
    share: float


@dataclass(frozen=True)
class Race:
    documents: int
    sentences: int
    threads: int
    laps: list[Lap]


def race(models: Sequence[Path], corpus: Path | None, threads: int | None, bert: str, sample: int) -> Race:
    models, threads = models or [_usual_model()], threads or every_core()
    first, *_ = [read_manifest(_inner(model)) for model in models]
    documents = [d.unannotated() for d in (bioglean.read(corpus) if corpus else _reported_split(models[0]))]
    with tempfile.TemporaryDirectory() as scratch:
        given, found = Path(scratch, "documents.jsonl"), Path(scratch, "found.jsonl")
        write_jsonl(documents, given)
        options = ["--device", "cpu", "--tag", "never", "--no-link", "--threads", threads, "--out", found]
        options += ["--find", "relations"] * (first["kind"] == "relations")  # a bundle would find events too
        extract = ["bioglean", "extract", given, *options, "--model"]
        systems = [(str(model), [*extract, model.resolve()]) for model in models]
        for model in models:  # a packed one's first use downloads, and the laps are offline
            if "sha256" in (encoder := read_manifest(_inner(model)).get("encoder", {})):
                cached_vocabulary(encoder)
        if first["kind"] == "relations":
            write_jsonl(
                _as_the_model_sees(documents, Schema.from_manifest(first)), renamed := Path(scratch, "own.jsonl")
            )
            baseline = [renamed, _inner(models[0]).resolve(), sample]
            systems.append((f"{bert}, a pass for each pair", ["bioglean.benchmark.per_pair", *baseline, bert]))
            if "encoder" in first:
                name = f"flair's RelationClassifier on {first['encoder']['name']}"
                systems.append((name, ["bioglean.benchmark.with_flair", *baseline, first["encoder"]["name"]]))
            _fetch([command[-1] for _, command in systems[len(models) :]])
        laps = [_lap(name, command, threads) for name, command in systems]
    return Race(len(documents), sum(len(split_sentences(document)) for document in documents), threads, laps)


def as_table(result: Race) -> str:
    lines = [
        f"{result.documents:,} documents, {result.sentences:,} sentences, {result.threads} threads",
        f"{'seconds':>9} {'× first':>8} {'documents/s':>12} {'sentences/s':>12} {'peak MB':>8}  system",
    ]
    for lap in result.laps:
        times = f"{lap.seconds:9.1f} {lap.seconds / result.laps[0].seconds:8.1f}"
        rates = f"{result.documents / lap.seconds:12.1f} {result.sentences / lap.seconds:12.1f}"
        scaled = f" (scaled up from {lap.share:.1%} of the work)" if lap.share < 1 else ""
        lines.append(f"{times} {rates} {lap.megabytes:8d}  {lap.system}{scaled}")
    return "\n".join(lines)


def _as_the_model_sees(documents: Sequence[Document], schema: Schema) -> list[Document]:
    """With the model's names for the entity types, so that the baselines get the same pairs."""
    types = TypeMap(schema.entity_types, {})
    renamed = [
        replace(d, entities=tuple(replace(e, type=types[e.type] or e.type) for e in d.entities)) for d in documents
    ]
    if not candidate_pairs(renamed, schema):
        raise BiogleanError(f"nothing to time: no sentence has a pair of the types {', '.join(schema.entity_types)}")
    return renamed


def _inner(model: Path) -> Path:
    return model / MODEL if read_manifest(model)["kind"] == "bundle" else model


def _usual_model() -> Path:
    for folder in _USUAL:
        if runs := sorted(Path("results", folder).glob("seed*")):
            return runs[0]
    return READY


def _reported_split(model: Path) -> list[Document]:
    """For `results/<preset>/models/<corpus>/<model>/<run>`, the last of that corpus's scored splits."""
    if model == READY:
        with tempfile.TemporaryDirectory() as scratch:
            download_corpus("chemprot", folder := Path(scratch, "chemprot"), os.environ.get("BIOGLEAN_MIRROR"))
            return list(bioglean.read(folder / CORPORA["chemprot"].parts["test"]))
    corpus = model.resolve().parent.parent
    prepared = corpus.parent.parent / "corpora" / corpus.name
    if corpus.name not in CORPORA or not prepared.is_dir():
        raise InputError(model, "this model is not beside its corpus: name the documents to time it on")
    return load_split(prepared, CORPORA[corpus.name].scored[-1], parse_run(model.resolve().name)[1])


def _fetch(encoders: Sequence[object]) -> None:
    """Download now, so that no baseline is charged for it."""
    measure("fetching the baselines' encoders", [*PYTHON, "bioglean.benchmark.sampling", *encoders], os.environ)


def _lap(name: str, module: Sequence[object], threads: int) -> Lap:
    seconds, megabytes, printed = measure(
        f"timing {name}", [*PYTHON, *module], on_cpu(threads) | {"HF_HUB_OFFLINE": "1"}
    )
    sampled = json.loads(printed.splitlines()[-1]) if printed else {"seconds": 0, "share": 1}
    return Lap(name, seconds + sampled["seconds"] * (1 / sampled["share"] - 1), megabytes, sampled["share"])
