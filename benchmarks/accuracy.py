"""Score a bundle of models on every corpus: all the figures that docs/results.md gives for the ready model.

    python benchmarks/accuracy.py results/cpu/corpora [--bundle DIR] [--only PART]... [--development] [--every N]

The folder has the prepared corpora. The figures are fair only on papers that the models have not learnt from, and the
ready model has learnt from most of each `dev` set that --development takes, though from no `tune` set.
"""

import runpy
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, replace
from enum import StrEnum
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import bioglean
from bioglean.corpora.corpus import Corpus
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.splits import load_all, load_split
from bioglean.document import NEGATION, Document
from bioglean.extraction.pipeline import Pipeline
from bioglean.extraction.scores import above
from bioglean.formats.chemprot import TYPE_OF_SUBTYPE
from bioglean.jobs.joint_events import prediction_for, with_found_genes
from bioglean.models.registry import load
from bioglean.neural.manifest import CONCEPTS, EVENTS, LINKER, MODEL, TAGGER
from bioglean.paths import READY
from bioglean.report.bootstrap import interval, resampled_f1
from bioglean.report.records import SURE
from bioglean.report.settings import Report
from bioglean.scoring.concepts import LEVELS, score_concepts
from bioglean.scoring.counts import Counts, Score
from bioglean.scoring.entities import score_document_ids, score_entities, score_ids
from bioglean.scoring.events import score_events, score_task
from bioglean.scoring.relations import score_relations
from bioglean.text.sentences import analysed

SCORED = ("chemprot", "bc5cdr", "biored", "ncbi_disease", "nlm_gene", "ge11", "pc13")
BINS = (0, 0.4, 0.6, 0.8, 1.01)
HARD_SENTENCES = Path(__file__).parents[1] / "tests/extraction/test_ready_sentences.py"
Part = StrEnum("Part", "mentions ids relations concepts events sentences")
component = cache(partial(load, device="cpu"))


def main(
    corpora: Path,
    bundle: Path = READY,
    only: Annotated[list[Part] | None, typer.Option(help="Without it, every part.")] = None,
    development: Annotated[bool, typer.Option(help="Take the splits that settings are chosen on.")] = False,
    every: Annotated[int, typer.Option(min=1, help="Take one in so many documents.")] = 1,
) -> None:
    asked = set(only or Part)
    for corpus in map(CORPORA.__getitem__, SCORED):
        split, start = corpus.selection if development else corpus.scored[-1], time.process_time()
        fitting = {corpus.task, Part.mentions * bool(corpus.types), Part.ids * corpus.linked}
        if split and (parts := asked & fitting):
            gold = load_split(corpora / corpus.name, split)[::every]
            print(f"\n{corpus.title}, {split}: {len(gold)} documents")
            if Part.events in parts:
                show_events(bundle, corpora / corpus.name, gold)
            else:
                show_corpus(bundle, corpora, corpus, parts, gold)
            print(f"  {time.process_time() - start:.0f} CPU seconds", flush=True)
    if Part.sentences in asked and not development:
        _, found, wrong = runpy.run_path(str(HARD_SENTENCES))["stated_by"](bioglean.load(bundle, "cpu"))
        print(f"\nHard sentences: {len(found) - len(wrong)} of {len(found)} are right. The others, by row: {wrong}")


def show_corpus(bundle: Path, corpora: Path, corpus: Corpus, parts: Collection[str], gold: list[Document]) -> None:
    """One pass over the bare text serves all the parts."""

    def run(names: Iterable[str], documents: Iterable[Document]) -> list[Document]:
        return list(Pipeline({name: component(bundle / name) for name in names}).extract(documents))

    wanted = {LINKER: {Part.ids, Part.concepts}, MODEL: {Part.relations, Part.concepts}}
    later = [name for name, takers in wanted.items() if takers.intersection(parts)]
    bare = run([TAGGER, *later], (replace(document, entities=(), marked=False) for document in gold))
    if Part.mentions in parts:
        show("mentions", score_entities(gold, bare, corpus.types), by_type=True)
    if Part.ids in parts:
        unlinked = (replace(d, entities=tuple(replace(e, refs=(), name=None) for e in d.entities)) for d in gold)
        show_ids(score_ids(gold, run([LINKER], unlinked), corpus.types))
        show("documents' sets of ids, bare", score_document_ids(gold, bare, corpus.types), by_type=True)
    if Part.relations in parts:
        show("relations, given", score_relations(gold, given := run(later, gold)))
        show("relations, bare", score_relations(gold, bare))
        show(f"relations, bare, from {SURE}", score_relations(gold, (above(each, SURE) for each in bare)))
        show_subtypes(load_all(corpora / "drugprot"), given)
    if Part.concepts in parts:
        for setting, documents in {"given": run(later, gold), "bare": bare}.items():
            read = list(map(analysed, documents))
            for style in (corpus.name, None):
                print(f"  concepts, {setting}, {'by its own rules' if style else 'as extract does'}")
                show_concepts(gold, component(bundle / CONCEPTS, style=style).extract(read))


def show_ids(score: Score) -> None:
    for kind, counts in {"ids, given": score.total, **{f"  {k}": c for k, c in score.by_type.items()}}.items():
        figures = f"accuracy {counts.recall:6.2f}  precision {counts.precision:6.2f}  coverage {counts.coverage:6.2f}"
        print(f"  {kind:30}{figures}  of {counts.gold}")


def show_subtypes(drugprot: Iterable[Document], predicted: Sequence[Document]) -> None:
    """ChemProt's own gold has five types and no subtypes. DrugProt marks the same abstracts with all of them."""

    def stated(documents: Iterable[Document]) -> dict[tuple[object, ...], str]:
        found = {}
        for document in documents:
            spans = {entity.id: (entity.start, entity.end) for entity in document.entities}
            for each in (each for each in document.relations if NEGATION not in each.modifiers):
                place = document.id, spans[each.head], spans[each.tail]
                found[TYPE_OF_SUBTYPE.get(each.type, each.type), *place] = each.subtype or each.type
        return found

    ids = {document.id for document in predicted}
    found, gold = stated(predicted), stated(document for document in drugprot if document.id in ids)
    print("  relations, given, against DrugProt's labels")
    for kind in sorted({key[0] for key in gold}):
        ours, wanted = ({key for key in side if key[0] == kind} for side in (found, gold))
        right = ours & wanted
        subtypes = sum(found[key] == gold[key] for key in right) / max(len(right), 1)
        line(f"  {kind}", Counts(len(wanted), len(right), len(ours), len(right)), f"subtype right in {subtypes:.1%}")


def show_concepts(gold: Sequence[Document], found: Sequence[Document]) -> None:
    for level in LEVELS.values():
        show(f"  {level}", score_concepts(gold, found, level))
    for low, high in pairwise(BINS):
        kept = [tuple(each for each in d.concept_relations if low <= (each.score or 0) < high) for d in found]
        if scores := [each.score or 0 for own in kept for each in own]:
            total = score_concepts(gold, (replace(d, concept_relations=k) for d, k in zip(found, kept, strict=True)))
            print(f"    {len(scores)} scores from {low}, mean {np.mean(scores):.2f}: P {total.total.precision:.1f}")


def show_events(bundle: Path, folder: Path, gold: list[Document]) -> None:
    settings = {"given": gold}
    if CORPORA[folder.name].genes_as:
        settings["bare"] = with_found_genes({name: component(bundle / name) for name in (TAGGER, LINKER)}, folder, gold)
        show("single genes", score_entities(gold, settings["bare"]))
    for setting, documents in settings.items():
        found = prediction_for(bundle / EVENTS, folder, documents, "cpu").documents
        show(f"events, {setting}", score_task(folder.name, gold, found))
        show(f"modifiers, {setting}", score_events(gold, found, task=3), by_type=True)


def show(what: str, score: Score, by_type: bool = False) -> None:
    """The interval is the one that the workflow's report would give."""
    report, counts = Report(), np.array([[astuple(each) for _, each in sorted(score.by_document.items())]], dtype=float)
    low, high = interval(resampled_f1([counts], report.bootstrap_samples, report.seed), report.confidence)
    line(what, score.total, f"{report.confidence:.0%} interval {low:.1f} to {high:.1f}")
    for kind, each in score.by_type.items() if by_type else ():
        line(f"  {kind}", each)


def line(what: str, counts: Counts, remark: str = "") -> None:
    figures = f"P {counts.precision:6.2f}  R {counts.recall:6.2f}  F1 {counts.f1:6.2f}"
    print(f"  {what:30}{figures}  of {counts.gold:<6}{remark}".rstrip())


if __name__ == "__main__":
    typer.run(main)
