"""The report's section for a relation corpus."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from bioglean.corpora.registry import CORPORA
from bioglean.report import papers
from bioglean.report.blocks import NOT_RUN, Block, Cell, Headline, Section, Table, figure, label, quoted
from bioglean.report.confusion import add_matrices, share_to_none
from bioglean.report.facts import Facts, is_benchmark
from bioglean.report.results import Result
from bioglean.report.tables import (
    Comparison,
    basis,
    comparisons_table,
    confusion_table,
    corpus_name,
    examples_of,
    interval_heading,
    learning_curves,
    scores_table,
    types_table,
    warning,
)

_FLOOR = "always-positive"
_MEASURES = {"P": "precision", "R": "recall", "F1": "f1"}
#: By the format of the corpus.
_LEADS = {
    "own": "Micro scores over all labels in each fold, then their mean. No document is in two splits of a fold.",
    "chemprot": (
        "Micro scores against the full gold: a pair that was never a candidate is a miss. The chemical is the "
        "protein's upregulator or activator (CPR:3), downregulator or inhibitor (CPR:4), agonist (CPR:5), antagonist "
        "(CPR:6), or substrate or product (CPR:9)."
    ),
    "gad": (
        "Scores of the positive class in each fold, then their mean. In GAD, “recorded” means that curators recorded "
        "the gene and the disease as a pair, whether as associated or as not associated. Names are masked here, "
        "whereas the paper had real names in tags."
    ),
}
_STAND_INS = (
    "A stand-in is another system: words are vectors trained on the pretraining text, not GloVe, "
    "and context is a small frozen transformer, not ELMo."
)


def relation_headline(facts: Facts, corpus: str) -> Headline:
    results = facts.of_task("relations", corpus)
    lead = _leading(results)
    lines = [lead.name, basis(lead), "{} {:.1f} to {:.1f}".format(interval_heading(lead), *lead.interval)]
    lines += [f"{_FLOOR}: {result.f1:.1f}" for result in results if result.model == _FLOOR and result is not lead]
    system = papers.PROPOSED if lead.model == "fast" else papers.original(lead.model)
    in_paper = papers.RELATIONS.get(corpus, {}).get(system)
    quote = f"The paper's {papers.RELATION_SYSTEMS[system]}: {in_paper.f1:.2f} (quoted)" if in_paper else ""
    return Headline(f"{corpus_name(corpus)} relations", lead.f1, lines, quote, is_benchmark(corpus))


def relation_section(facts: Facts, corpus: str) -> Section:
    results = sorted(facts.of_task("relations", corpus), key=lambda result: result.model.count("+"))
    lead, kind = _leading(results), CORPORA[corpus].format if corpus in CORPORA else "own"
    blocks: list[Block] = [relation_paper_table(corpus, results)] if corpus in papers.RELATIONS else []
    blocks.append(scores_table("Every model of this run", results))
    if comparisons := cse_comparisons(results):
        note = "Beside stand-ins, the paper's figure is for the systems that they stand in for." * is_benchmark(corpus)
        blocks.append(comparisons_table("Does CSE help?", comparisons, note))
    if corpus in facts.timing:
        blocks.append(timing_table(corpus, facts.timing[corpus]))
    if kind != "gad":  # it has one type, so every error is "none"
        blocks += [errors_table(results), types_table("Scores by type", lead)]
    blocks.append(confusion_table("Confusion matrix", lead))
    blocks += learning_curves("Learning curves", [t for t in facts.trainings if t.corpus == corpus and not t.stage])
    blocks += examples_of("Predictions in their sentences", lead)
    return Section(f"Relations: {corpus_name(corpus)}", _LEADS[kind], blocks, warning(corpus))


def relation_paper_table(corpus: str, results: Sequence[Result]) -> Table:
    """The paper's table 2 for one corpus, with this run's systems, and then its stand-ins, under the same columns."""
    systems = papers.RELATION_SYSTEMS
    ours = {result.model: result for result in results}
    rows = [[Cell("The paper (quoted)", "quoted")]]
    for name, measure in _MEASURES.items():
        in_paper = (papers.RELATIONS[corpus].get(system) for system in systems)
        rows.append([label(name), *(quoted(getattr(row, measure) if row else None) for row in in_paper)])

    names = [Cell("quoted only", "absent") if s in papers.QUOTED_ONLY else _model_cell(ours.get(s)) for s in systems]
    rows += [[Cell("This run")], [label("Model"), *names], *_measured_rows([ours.get(system) for system in systems])]
    stand_ins = [ours.get(papers.STAND_INS.get(system, "")) for system in systems]
    note = "The paper itself quotes the ensemble SVM and BioBERT from their authors."
    if any(stand_ins):
        names = [Cell(result.model) if result else Cell("") for result in stand_ins]
        rows += [[Cell("This run, with stand-ins")], [label("Model"), *names], *_measured_rows(stand_ins)]
        note += f" {_STAND_INS}"
    return Table(f"{corpus_name(corpus)} beside the relation paper's table 2", ["", *systems.values()], rows, note)


def cse_comparisons(results: Sequence[Result]) -> list[Comparison]:
    """Each pair of models that differ only by CSE."""
    comparisons = []
    for system, baseline in permutations(results, 2):
        parts = set(system.model.split("+"))
        if "cse" in parts and parts - {"cse"} == set(baseline.model.split("+")):
            table = papers.RELATIONS.get(system.corpus, {})
            with_cse, without = (table.get(papers.original(result.model)) for result in (system, baseline))
            comparisons.append(Comparison(system, baseline, with_cse.f1 - without.f1 if with_cse and without else None))
    return comparisons


def timing_table(corpus: str, timing: dict[str, Any]) -> Table:
    in_paper = papers.SECONDS.get(corpus, {})
    rows = []
    for model, seconds in timing["seconds"].items():
        row = [label(model), figure(seconds, "strong"), figure(timing["pairs"] / seconds, form=",.0f")]
        rows.append(row + _quoted_seconds(in_paper, papers.original(model)))
    for system in in_paper:
        if system not in map(papers.original, timing["seconds"]):
            rows.append([label(system), NOT_RUN, Cell(""), *_quoted_seconds(in_paper, system)])
    header = ["Model", "Seconds", "Pairs a second"] + ["The paper's system", "Seconds (quoted)"] * bool(in_paper)
    note = (
        "{documents:,} documents and {pairs:,} pairs, in one job with no cache. Device: {device}; threads: {threads}."
    )
    other_hardware = " The paper's times are from other hardware: compare ratios only." * bool(in_paper)
    return Table("Time to predict", header, rows, note.format_map(timing) + other_hardware)


def errors_table(results: Sequence[Result]) -> Table:
    in_paper = papers.ERRORS_TO_NONE.get(results[0].corpus, {})
    rows = []
    for result in results:
        share = share_to_none(add_matrices(scoring.confusion for scoring in result.scorings))
        rest = None if share is None else 100 - share
        row = [label(result.model), figure(share, "strong", ".1f"), figure(rest, form=".1f")]
        if in_paper:
            system = papers.original(result.model)
            quote = f"about {in_paper[system]} for {papers.RELATION_SYSTEMS[system]}" if system in in_paper else ""
            row.append(Cell(quote, "quoted") if quote else quoted(None))
        rows.append(row)
    header = ["Model", "To “none”, %", "To another type, %"] + ["Paper, to “none” (quoted)"] * bool(in_paper)
    note = "Of the gold relations that a model did not find. Those that were never candidates count as “none”."
    return Table("Where the errors on positive pairs go", header, rows, note)


def _leading(results: Sequence[Result]) -> Result:
    """`fast`, the paper's proposed system or its stand-in, so that test scores choose nothing; else the best."""
    ours = {result.model: result for result in results}
    proposed = ours.get("fast") or ours.get(papers.PROPOSED) or ours.get(papers.STAND_INS[papers.PROPOSED])
    return proposed or max(results, key=lambda result: (result.model != _FLOOR, result.f1))


def _model_cell(result: Result | None) -> Cell:
    return Cell(result.model) if result else NOT_RUN


def _measured_rows(results: Sequence[Result | None]) -> list[list[Cell]]:
    if not any(results):
        return []
    return [
        [label(name), *(figure(getattr(r, measure), "strong" * (name == "F1")) if r else Cell("") for r in results)]
        for name, measure in _MEASURES.items()
    ]


def _quoted_seconds(in_paper: dict[str, float], system: str) -> list[Cell]:
    if system in in_paper:
        return [Cell(papers.RELATION_SYSTEMS[system], "quoted"), quoted(in_paper[system])]
    return [quoted(None)] * 2 if in_paper else []
