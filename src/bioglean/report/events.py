"""The report's section for an event corpus."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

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

_TITLES = {
    "triggers": "Triggers",
    "events": "Events",
    "events-task2": "Events with sites and locations (task 2)",
    "modifications": "Negation and speculation (task 3)",
}
_PAPER_TABLES = {"triggers": "table 1", "events": "table 2"}
_OURS = "refine"


def event_headline(facts: Facts, corpus: str) -> Headline:
    lead = _leading(facts, facts.of_task("events", corpus))
    interval = "{} {:.1f} to {:.1f}".format(interval_heading(lead), *lead.interval)
    in_paper = _in_paper(replace(lead, model="diffusion", steps=papers.BEST_STEPS) if lead.model == _OURS else lead)
    quote = f"The paper, with BioBERT: {in_paper.f1:.2f} (quoted)" if in_paper else ""
    lines = [lead.name, basis(lead), interval, f"encoder: {facts.encoder_of(lead.model)}"]
    return Headline(f"{corpus_name(corpus)} events", lead.f1, lines, quote, is_benchmark(corpus))


def event_section(facts: Facts, corpus: str) -> Section:
    results = {task: facts.of_task(task, corpus) for task in _TITLES}
    triggers, events = results["triggers"], results["events"]
    encoders = _encoders(facts, events)
    blocks: list[Block] = [
        event_paper_table(task, results[task], encoders)
        if corpus == papers.EVENT_CORPUS and task in papers.EVENTS
        else scores_table(title, results[task])
        for task, title in _TITLES.items()
        if results[task]
    ]
    if comparisons := step_comparisons(triggers) + step_comparisons(events):
        blocks.append(comparisons_table("Do more steps help?", comparisons))
    if comparisons := label_comparisons(triggers) + label_comparisons(events):
        blocks.append(comparisons_table("Do multi-label triggers help?", comparisons))
    if any(len(results) > 1 for results in _swept(events).values()):
        blocks.append(steps_chart(triggers, events))
    if counted := _with_violations(events):
        blocks.append(violations_table(counted))
    blocks += [
        types_table("Events by type", _leading(facts, events)),
        types_table("Triggers by type", _leading(facts, triggers)),
        confusion_table("Confusion matrix of triggers", _leading(facts, triggers)),
    ]
    for stage in ("", "triggers", "arguments"):
        trainings = [t for t in facts.trainings if (t.corpus, t.stage) == (corpus, stage)]
        blocks += learning_curves(f"Learning curves: {stage or _OURS}", trainings)
    blocks += examples_of("Events in their sentences", _leading(facts, events))
    lead = (
        f"Encoder: {encoders}. Entities are given. Events are scored as the shared task's task 1, with "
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
        if baseline.steps == 1
        for system in _swept(results)[baseline.model]
        if system is not baseline
    ]


def label_comparisons(results: Sequence[Result]) -> list[Comparison]:
    """The multi-label model at one step, where it does not refine either, against the single-label one."""
    ours = {(result.model, result.steps): result for result in results}
    multi, single = ours.get(("diffusion", 1)), ours.get(("single-label", None))
    return [_compare(multi, single)] if multi and single else []


def steps_chart(triggers: Sequence[Result], events: Sequence[Result]) -> Chart:
    panels = []
    for title, results in (("Trigger F1", triggers), ("Event F1", events)):
        lines = [
            Line(model, {r.steps or 0: r.f1 for r in swept}, [r.spread or 0.0 for r in swept])
            for model, swept in _swept(results).items()
        ]
        if results[0].corpus == papers.EVENT_CORPUS:
            points = {steps: row.f1 for (_, steps), row in papers.EVENTS[results[0].task].items() if steps}
            lines.append(Line("the paper (quoted)", points, quoted=True))
        panels.append(Panel(title, "steps", lines))
    counted = _swept(_with_violations(events))
    if lines := [Line(model, {r.steps or 0: _violations(r) for r in swept}) for model, swept in counted.items()]:
        panels.append(Panel("Schema violations", "steps", lines))
    note = "The band is one standard deviation over seeds. " * (len(events[0].seeds) > 1)
    return line_chart(
        f"F1 {'and schema violations ' * bool(counted)}against steps", panels, note + "The axes do not start at zero."
    )


def violations_table(events: Sequence[Result]) -> Table:
    with_paper = events[0].corpus == papers.EVENT_CORPUS
    rows = []
    for result in events:
        in_paper = [quoted(papers.VIOLATIONS.get(result.steps or 0), ".1f")] * with_paper
        rows.append([label(result.name), figure(_violations(result), "strong", ".1f"), *in_paper])
    note = "Rows of the argument tables that break the schema after the last step, as the mean over seeds."
    return Table("Schema violations", ["Model", "Violations"] + ["Paper (quoted)"] * with_paper, rows, note)


def _swept(results: Sequence[Result]) -> dict[str, list[Result]]:
    """The results of each model that has steps."""
    models = dict.fromkeys(result.model for result in results if result.steps)
    return {model: [result for result in results if result.model == model] for model in models}


def _leading(facts: Facts, results: Sequence[Result]) -> Result:
    """`refine` at the steps that most of its runs chose on `tune`, or else `diffusion` at the paper's best number.

    Where that number was not scored, the nearest. So the reported scores choose nothing.
    """
    swept = _swept(results)
    chosen = [t.steps for t in facts.trainings if t.steps and (t.corpus, t.model) == (results[0].corpus, _OURS)]
    steps = mode(chosen) if chosen else papers.BEST_STEPS
    among = swept.get(_OURS) or swept.get("diffusion") or results
    return min(among, key=lambda result: abs((result.steps or 0) - steps))


def _encoders(facts: Facts, results: Sequence[Result]) -> str:
    names = {result.model: facts.encoder_of(result.model) for result in results}
    if len(set(names.values())) == 1:
        return names[results[0].model]
    return ", ".join(f"{name} for {model}" for model, name in names.items())


def _with_violations(results: Sequence[Result]) -> list[Result]:
    """`refine` builds only events that the schema allows, and has none to count."""
    return [result for result in results if result.model != _OURS]


def _violations(result: Result) -> float:
    return result.mean(lambda scoring: scoring.violations or 0)


def _in_paper(result: Result) -> papers.Quoted | None:
    return (
        papers.EVENTS[result.task].get((result.model, result.steps)) if result.corpus == papers.EVENT_CORPUS else None
    )


def _compare(system: Result, baseline: Result) -> Comparison:
    first, second = _in_paper(system), _in_paper(baseline)
    return Comparison(system, baseline, first.f1 - second.f1 if first and second else None)
