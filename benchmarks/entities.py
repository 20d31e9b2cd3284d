"""Score a tagger and a linker on every corpus's reported split, with the workflow's own functions.

    python benchmarks/entities.py BUNDLE WORK

BUNDLE has tagger/, linker/ and model/, as the ready model has. WORK keeps the corpora and vocabularies between calls;
its tagged/, linked/, scores/ and metrics.tsv are replaced. The figures are fair only if the models were trained without
these splits' abstracts.
"""

import os
import shutil
from pathlib import Path

import typer

from bioglean.corpora.download import download_corpus
from bioglean.corpora.prepare import prepare_corpus
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.vocabularies.fetch import build_vocabularies
from bioglean.jobs.predict import predict_entities, predict_ids, predict_relations
from bioglean.report.entities import ids_table, overview
from bioglean.report.metrics import write_metrics
from bioglean.report.records import read_scorings
from bioglean.report.results import gather, rows
from bioglean.report.settings import Report
from bioglean.report.tables import types_table
from bioglean.report.text_runs import score_end_to_end, score_linker, score_tagger

RUN = "seed1"


def main(bundle: Path, work: Path) -> None:
    mirror, vocabularies = os.environ.get("BIOGLEAN_MIRROR"), work / "vocabularies"
    if not vocabularies.exists():
        build_vocabularies(vocabularies, mirror)
    for stage in ("tagged", "linked", "scores"):
        shutil.rmtree(work / stage, ignore_errors=True)
    for name, corpus in CORPORA.items():
        if corpus.demo or not (corpus.types and corpus.scored):
            continue
        raw, gold, tagged, linked = (work / stage / name for stage in ("downloads", "corpora", "tagged", "linked"))
        split, scores = corpus.scored[-1], work / "scores" / name
        if not gold.exists():
            download_corpus(name, raw, mirror)
            prepare_corpus(name, raw, gold)
        predict_entities(bundle / "tagger", gold, [split], None, "cpu", tagged)
        score_tagger(gold, RUN, tagged, [split], corpus.types, scores / "entities.json")
        if corpus.linked:
            predict_ids(bundle / "linker", gold, tagged, [split], None, linked, vocabularies=vocabularies)
            score_linker(gold, RUN, linked, [split], corpus.types, scores / "ids.json")
        if corpus.task == "relations":
            predict_relations(bundle / "model", tagged, split, None, "cpu", work / f"{name}.jsonl")
            score_end_to_end(gold, "model", RUN, split, work / f"{name}.jsonl", scores / "end-to-end.json")
    records = sorted(work.glob("scores/*/*.json"))
    write_metrics(records, work / "metrics.tsv")
    results = gather(read_scorings(records), Report())
    for result in rows(results):
        table = ids_table(result) if result.task == "ids" else types_table("", result)
        print(f"{result.corpus} {result.task}\n{table.frame.round(2).to_string(index=False)}\n")
    print(overview(results).round(2).to_string(index=False, na_rep=""))


if __name__ == "__main__":
    typer.run(main)
