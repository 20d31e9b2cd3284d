"""The report's section on the corpora and the pretraining text."""

from bioglean.report.blocks import Block, Cell, Section, Table, figure, label
from bioglean.report.charts import Line, Panel, line_chart
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name


def data_section(facts: Facts) -> Section:
    blocks: list[Block] = [statistics_table(corpus, found["splits"]) for corpus, found in facts.statistics.items()]
    if facts.coverage:
        blocks.append(coverage_table(facts.coverage))
    if facts.ceilings:
        blocks.append(ceilings_table(facts.ceilings))
    return Section("Corpora", "What each corpus holds, and how much of it a perfect model could find.", blocks)


def pretraining_section(facts: Facts) -> Section:
    manifests, text = facts.language_models, facts.literature
    rows = [[label(name), figure(found["bits_per_character"], "strong", ".3f")] for name, found in manifests.items()]
    note = "On text held out of pretraining. Lower is better."
    losses = [Line(name, {int(e["epoch"]): e["loss"] for e in found["history"]}) for name, found in manifests.items()]
    # Training takes the higher score for the better, so a language model's is its bits per character, negated.
    bits = [Line(name, {int(e["epoch"]): -e["score"] for e in found["history"]}) for name, found in manifests.items()]
    panels = [Panel("Training loss", "epoch", losses), Panel("Held-out bits per character", "epoch", bits)]
    kept = [[label(f"Lines from {source}"), _count(count)] for source, count in text["records"].items()]
    dropped = [[label(f"Dropped: {cause}"), _count(count)] for cause, count in text["dropped"].items()]
    blocks: list[Block] = [
        Table("Character language models", ["Direction", "Bits per character"], rows, note),
        line_chart("Learning curves of the language models", panels),
        Table("Pretraining text", ["", "Count"], [*kept, [label("Characters"), _count(text["characters"])], *dropped]),
    ]
    return Section("Pretraining", "The two language models whose states are the CSE vectors.", blocks)


def statistics_table(corpus: str, splits: dict[str, dict[str, int]]) -> Table:
    names = dict.fromkeys(name for counts in splits.values() for name, count in counts.items() if count)
    rows = [[label(name.replace("_", " ")), *(_count(row.get(name)) for row in splits.values())] for name in names]
    return Table(f"Statistics of {corpus_name(corpus)}", ["", *splits], rows)


def coverage_table(coverage: dict[str, dict[str, dict[str, int]]]) -> Table:
    rows = []
    for corpus, splits in coverage.items():
        for split, found in splits.items():
            gold, reachable = found["gold"], found["reachable"]
            counts = map(_count, (found["candidates"], gold, gold - reachable))
            ceiling = figure(100 * reachable / gold if gold else None, "strong")
            rows.append([label(corpus_name(corpus)), label(split), *counts, ceiling])
    header = ["Corpus", "Split", "Candidate pairs", "Gold relations", "Lost", "Highest possible recall"]
    return Table("What candidate generation loses", header, rows, "A candidate is a pair of mentions in one sentence.")


def ceilings_table(ceilings: dict[str, dict[str, dict[str, float]]]) -> Table:
    rows = [
        [
            label(corpus_name(corpus)),
            label(split),
            figure(s["precision"]),
            figure(s["recall"]),
            figure(s["f1"], "strong"),
        ]
        for corpus, splits in ceilings.items()
        for split, s in splits.items()
    ]
    note = "What the gold trigger and argument tables score after decoding and event building."
    return Table("Ceilings of the event tables", ["Corpus", "Split", "Precision", "Recall", "F1"], rows, note)


def _count(count: int | None) -> Cell:
    return figure(count, form=",")
