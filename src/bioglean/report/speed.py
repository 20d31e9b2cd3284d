"""The report's section on what each model's accuracy costs in time."""

from bioglean.report.blocks import Block, Section, Table, figure, label
from bioglean.report.charts import speed_chart
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name

_NOTE = "{documents:,} documents, in one job with no cache; loading is not timed. Device: {device}; threads: {threads}."


def speed_section(facts: Facts) -> Section:
    blocks: list[Block] = []
    for corpus, timing in facts.timing.items():
        steps = timing.get("steps", {})
        points = {
            result.name: (timing["documents"] / timing["seconds"][result.model], result.f1)
            for result in facts.of_task("relations", corpus) + facts.of_task("events", corpus)
            if result.model in timing["seconds"] and result.steps in (None, steps.get(result.model))
        }
        rows = [[label(name), figure(f1, "strong"), figure(rate, form=",.1f")] for name, (rate, f1) in points.items()]
        blocks += [
            speed_chart(f"{corpus_name(corpus)}: F1 against documents a second", points, _NOTE.format_map(timing)),
            Table(f"{corpus_name(corpus)}: the same in figures", ["Model", "F1", "Documents a second"], rows),
        ]
    return Section("Speed", "Every model that was timed. The best are at the top right.", blocks)
