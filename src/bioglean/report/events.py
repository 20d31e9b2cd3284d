"""The report's section for an event corpus."""

from collections.abc import Sequence

from bioglean.report import papers
from bioglean.report.blocks import NOT_RUN, Block, Cell, Chart, Headline, Section, Table, figure, label, quoted
from bioglean.report.charts import Line, Panel, line_chart
from bioglean.report.facts import Facts, is_benchmark
from bioglean.report.results import Result
from bioglean.report.tables import (
    Comparison,
    basis,
    comparisons_table,
    confusion_table,
    corpus_name,
    examples_of,
    f1_cells,
    interval_heading,
    learning_curves,
    scores_table,
    types_table,
    warning,
)

_TITLES = {"triggers": "Triggers", "events": "Events", "events-task2": "Events with sites and locations (task 2)"}
_PAPER_TABLES = {"triggers": "table 1", "events": "table 2"}


def event_headline(facts: Facts, corpus: str) -> Headline:
    lead = _leading(facts.of_task("events", corpus))
    interval = "{} {:.1f} to {:.1f}".format(interval_heading(lead), *lead.interval)
    in_paper = _in_paper(lead)
    quote = f"The paper, with BioBERT: {in_paper.f1:.2f} (quoted)" if in_paper else ""
    lines = [lead.name, basis(lead), interval, f"encoder: {facts.event_encoder}"]
    return Headline(f"{corpus_name(corpus)} events", lead.f1, lines, quote, is_benchmark(corpus))


def event_section(facts: Facts, corpus: str) -> Section:
    results = {task: facts.of_task(task, corpus) for task in _TITLES}
    triggers, events = results["triggers"], results["events"]
    blocks: list[Block] = [
        event_paper_table(task, results[task], facts.event_encoder)
        if corpus == papers.EVENT_CORPUS and task in papers.EVENTS
        else scores_table(title, results[task])
        for task, title in _TITLES.items()
    ]
    if comparisons := step_comparisons(triggers) + step_comparisons(events):
        blocks.append(comparisons_table("Do more steps help?", comparisons))
    if comparisons := label_comparisons(triggers) + label_comparisons(events):
        blocks.append(comparisons_table("Do multi-label triggers help?", comparisons))
    if len(_swept(events)) > 1:
        blocks.append(steps_chart(triggers, events))
    blocks += [
        violations_table(events),
        types_table("Events by type", _leading(events)),
        types_table("Triggers by type", _leading(triggers)),
        confusion_table("Confusion matrix of triggers", _leading(triggers)),
    ]
    for stage in ("triggers", "arguments"):
        trainings = [t for t in facts.trainings if (t.corpus, t.stage) == (corpus, stage)]
        blocks += learning_curves(f"Learning curves: {stage}", trainings)
    blocks += examples_of("Events in their sentences", _leading(events))
    lead = (
        f"Encoder: {facts.event_encoder}. Entities are given. Events are scored as the shared task's task 1, with "
        "approximate spans and recursion, and one that crosses sentences is a miss. Triggers need exact offsets."
    )
    return Section(f"Events: {corpus_name(corpus)}", lead, blocks, warning(corpus))


def event_paper_table(task: str, results: Sequence[Result], encoder: str) -> Table:
    """The paper's table for a task, with its rows and columns, and this run's figures to their right."""
    in_paper = papers.EVENTS[task]
    ours = {(result.model, result.steps): result for result in results}
    rows = []
    for model, steps in sorted(in_paper | ours, key=lambda key: (key[1] or 0, key[0])):
        theirs, result = in_paper.get((model, steps)), ours.get((model, steps))
        row = [label(model), figure(steps, form="d")]
        row += map(quoted, (theirs.recall, theirs.precision, theirs.f1) if theirs else [None] * 3)
        if result:
            row += [figure(result.recall), figure(result.precision), *f1_cells(result)]
        else:
            row.append(Cell("quoted only" if model in papers.QUOTED_ONLY else NOT_RUN.text, "absent", columns=5))
        rows.append(row)
    header = ["Model", "Steps", "R (quoted)", "P (quoted)", "F1 (quoted)", "R", "P", "F1", "SD over seeds"]
    header.append(interval_heading(results[0]) if results else "Interval")
    note = "The paper: BioBERT, dev split, mean of 5 seeds. It does not name its scorer."
    note += f" This run: {encoder}, {basis(results[0])}." if results else ""
    return Table(f"{_TITLES[task]} beside the event paper's {_PAPER_TABLES[task]}", header, rows, note)


def step_comparisons(results: Sequence[Result]) -> list[Comparison]:
    """Each number of steps against one step."""
    return [
        _compare(system, baseline)
        for baseline in results
        for system in _swept(results)
        if baseline.steps == 1 and system.model == baseline.model and system is not baseline
    ]


def label_comparisons(results: Sequence[Result]) -> list[Comparison]:
    """The multi-label model at one step, where it does not refine either, against the single-label one."""
    ours = {(result.model, result.steps): result for result in results}
    multi, single = ours.get(("diffusion", 1)), ours.get(("single-label", None))
    return [_compare(multi, single)] if multi and single else []


def steps_chart(triggers: Sequence[Result], events: Sequence[Result]) -> Chart:
    panels = []
    for title, swept in (("Trigger F1", _swept(triggers)), ("Event F1", _swept(events))):
        lines = [Line("this run", {r.steps or 0: r.f1 for r in swept}, [r.spread or 0.0 for r in swept])]
        if swept[0].corpus == papers.EVENT_CORPUS:
            points = {steps: row.f1 for (_, steps), row in papers.EVENTS[swept[0].task].items() if steps}
            lines.append(Line("the paper (quoted)", points, quoted=True))
        panels.append(Panel(title, "steps", lines))
    violations = Line("this run", {result.steps or 0: _violations(result) for result in _swept(events)})
    panels.append(Panel("Schema violations", "steps", [violations]))
    note = "The band is one standard deviation over seeds. " * (len(events[0].seeds) > 1)
    return line_chart("F1 and schema violations against steps", panels, note + "The axes do not start at zero.")


def violations_table(events: Sequence[Result]) -> Table:
    with_paper = events[0].corpus == papers.EVENT_CORPUS
    rows = []
    for result in events:
        in_paper = [quoted(papers.VIOLATIONS.get(result.steps or 0), ".1f")] * with_paper
        rows.append([label(result.name), figure(_violations(result), "strong", ".1f"), *in_paper])
    note = "Rows of the argument tables that break the schema after the last step, as the mean over seeds."
    return Table("Schema violations", ["Model", "Violations"] + ["Paper (quoted)"] * with_paper, rows, note)


def _swept(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.model == "diffusion"]


def _leading(results: Sequence[Result]) -> Result:
    """The diffusion model at the paper's best number of steps, or the nearest, so that our scores choose nothing."""
    return min(_swept(results) or results, key=lambda result: abs((result.steps or 0) - papers.BEST_STEPS))


def _violations(result: Result) -> float:
    return result.mean(lambda scoring: scoring.violations or 0)


def _in_paper(result: Result) -> papers.Quoted | None:
    return (
        papers.EVENTS[result.task].get((result.model, result.steps)) if result.corpus == papers.EVENT_CORPUS else None
    )


def _compare(system: Result, baseline: Result) -> Comparison:
    first, second = _in_paper(system), _in_paper(baseline)
    return Comparison(system, baseline, first.f1 - second.f1 if first and second else None)
