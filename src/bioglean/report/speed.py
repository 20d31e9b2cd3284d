"""The report's section on what each model's accuracy costs in time."""

import pandas as pd

from bioglean.report.blocks import Block, Section, Table
from bioglean.report.charts import speed_chart
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name

_NOTE = "{documents:,} documents, in one job with no cache; loading is not timed. Device: {device}; threads: {threads}."


def speed_section(facts: Facts) -> Section:
    blocks: list[Block] = []
    for corpus, timing in facts.timing.items():
        results = pd.concat([facts.of(corpus, "relations"), facts.of(corpus, "events")])
        results["rate"] = timing["documents"] / results.model.map(timing["seconds"])
        timed = results[(results.steps == 0) | (results.steps == results.model.map(timing.get("steps", {})))]
        timed = timed.dropna(subset="rate")
        table = pd.DataFrame({"Model": timed.name, "F1": timed.f1, "Documents a second": timed.rate})
        blocks += [
            speed_chart(f"{corpus_name(corpus)}: F1 against documents a second", timed, _NOTE.format_map(timing)),
            Table(f"{corpus_name(corpus)}: the same in figures", table, forms={"Documents a second": ",.1f"}),
        ]
    return Section("Speed", "Every model that was timed. The best are at the top right.", blocks)
