"""Tables and charts that relations and events have in common."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bioglean.report.blocks import Cell, Chart, Examples, Table, figure, label, quoted
from bioglean.report.charts import Line, Panel, line_chart
from bioglean.report.confusion import NONE, add_matrices
from bioglean.report.facts import Training, is_benchmark
from bioglean.report.results import Result

_NAMES = {"chemprot": "ChemProt", "gad": "GAD", "ge11": "GENIA11", "cg13": "CG13"}
_PAIRED = (
    "Paired bootstrap over documents: it compares these trained models, and other seeds may differ. "
    "p is two-sided and not corrected for the number of tests."
)
_NO_BENCHMARK = (
    "No benchmark: this small corpus was written and labelled by a model, to exercise the workflow. "
    "Its scores say nothing about the methods and cannot be compared with the papers'."
)


class Comparison(NamedTuple):
    system: Result
    baseline: Result
    #: The paper's difference in F1, where it has one.
    quoted: float | None


def corpus_name(corpus: str) -> str:
    return _NAMES.get(corpus, corpus)


def warning(corpus: str) -> str:
    return "" if is_benchmark(corpus) else _NO_BENCHMARK


def basis(result: Result) -> str:
    """What a result rests on, as in `test split, mean of 10 folds and 5 seeds`."""
    counts = {"folds": len(result.folds), "seeds": len(result.seeds)}
    several = " and ".join(f"{count} {name}" for name, count in counts.items() if count > 1)
    return f"{result.split} split, " + (f"mean of {several}" if several else "one run")


def interval_heading(result: Result) -> str:
    return f"{100 * result.settings.confidence:g}% interval"


def f1_cells(result: Result) -> list[Cell]:
    """F1, its standard deviation over seeds, and its bootstrap interval."""
    return [figure(result.f1, "strong"), figure(result.spread), Cell("{:.1f} to {:.1f}".format(*result.interval))]


def scores_table(title: str, results: Sequence[Result]) -> Table:
    header = ["Model", "Seeds", "Precision", "Recall", "F1", "SD over seeds", interval_heading(results[0])]
    rows = [
        [label(r.name), Cell(f"{len(r.seeds)}"), figure(r.precision), figure(r.recall), *f1_cells(r)] for r in results
    ]
    fullest = max(results, key=lambda result: len(result.seeds))  # the floors run with one seed
    return Table(title, header, rows, f"{basis(fullest).capitalize()}.")


def comparisons_table(title: str, comparisons: Sequence[Comparison], note: str = "") -> Table:
    first = comparisons[0].system
    with_paper = any(comparison.quoted is not None for comparison in comparisons)
    header = ["Task", "System", "Against", "F1 difference", interval_heading(first), "p", "Verdict"]
    rows = []
    for system, baseline, in_paper in comparisons:
        test = system.against(baseline)
        verdict = "better" if test.low > 0 else "worse" if test.high < 0 else "no clear difference"
        rows.append(
            [
                *map(label, (system.task, system.name, baseline.name)),
                figure(system.f1 - baseline.f1, "strong", "+.2f"),
                Cell(f"{test.low:+.2f} to {test.high:+.2f}"),
                Cell("< 0.001" if test.p < 0.001 else f"{test.p:.3f}"),
                Cell(verdict),
                *[quoted(in_paper, "+.2f")] * with_paper,
            ]
        )
    return Table(title, header + ["Paper (quoted)"] * with_paper, rows, f"{_PAIRED} {note}")


def types_table(title: str, result: Result) -> Table:
    rows = []
    for name in result.types:
        runs = result.of_type(name)
        rows.append(
            [
                label(name),
                figure(sum(counts.gold for counts in runs) / len(result.seeds), form=",.0f"),
                figure(sum(counts.answer for counts in runs) / len(result.seeds), form=",.0f"),
                figure(fmean(counts.precision for counts in runs)),
                figure(fmean(counts.recall for counts in runs)),
                figure(fmean(counts.f1 for counts in runs), "strong"),
            ]
        )
    header = ["Type", "Gold", "Predicted", "Precision", "Recall", "F1"]
    return Table(title, header, rows, f"{result.name}; {basis(result)}. Counts are means over seeds.")


def confusion_table(title: str, result: Result) -> Table:
    matrix = add_matrices(scoring.confusion for scoring in result.scorings)
    names = [*sorted({name for truth, row in matrix.items() for name in (truth, *row)} - {NONE}), NONE]
    rows = []
    for truth in names:
        row, whole = matrix[truth], matrix[truth].total() or 1
        cells = [Cell(f"{row[n]:,}", "right" if n == truth else "wrong", row[n] / whole) for n in names]
        rows.append([label(truth), *cells])
    rows[-1][-1] = figure(None)
    note = (
        f"{result.name}. Rows are gold and columns predicted, summed over seeds and folds, tinted by share of the row."
    )
    return Table(title, ["Gold ↓  Predicted →", *names], rows, note)


def examples_of(title: str, result: Result) -> list[Examples]:
    first = result.scorings[0]
    run = f"seed {first.seed}" + ("" if first.fold is None else f", fold {first.fold}")
    note = f"{result.name}, {run}. Drawn at random from each kind, so the mix says nothing of their shares."
    return [Examples(title, first.examples, note)] if first.examples else []


def learning_curves(title: str, trainings: Sequence[Training]) -> list[Chart]:
    """Loss and selection score by epoch, each model's as the mean over its runs. Nothing for models with no epochs."""
    epochs: dict[str, dict[int, list[dict[str, float]]]] = defaultdict(lambda: defaultdict(list))
    for training in trainings:
        for entry in training.history:
            epochs[training.model][int(entry["epoch"])].append(entry)

    def lines(key: str) -> list[Line]:
        return [
            Line(model, {epoch: fmean(entry[key] for entry in runs) for epoch, runs in history.items()})
            for model, history in epochs.items()
        ]

    panels = [Panel("Training loss", "epoch", lines("loss")), Panel("Selection score", "epoch", lines("score"))]
    note = "Mean over seeds and folds. Each run keeps the epoch with its best selection score."
    return [line_chart(title, panels, note)] if epochs else []
