"""The report's sections on the corpora and the pretraining text."""

from typing import Any

import pandas as pd

from bioglean.report.blocks import Block, Section, Table
from bioglean.report.charts import line_chart
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name


def data_section(facts: Facts) -> Section:
    blocks: list[Block] = []
    for corpus, found in facts.statistics.items():
        counts = pd.DataFrame(found["splits"], dtype="Int64").rename(lambda name: name.replace("_", " "))
        blocks.append(Table(f"Statistics of {corpus_name(corpus)}", counts[counts.any(axis=1)].reset_index(names="")))
    if facts.coverage:
        table = _by_split(facts.coverage, candidates="Candidate pairs", gold="Gold relations", reachable="reachable")
        gold, reachable = table["Gold relations"], table.pop("reachable")
        table["Lost"], table["Highest possible recall"] = gold - reachable, 100 * reachable / gold
        note = "A candidate is a pair of mentions in one sentence."
        blocks.append(
            Table("Recall lost in candidate generation", table, note, labels=2, strong="Highest possible recall")
        )
    if facts.ceilings:
        table = _by_split(facts.ceilings, precision="Precision", recall="Recall", f1="F1")
        note = "The score of events rebuilt from the gold trigger and argument tables, as if no label were wrong."
        blocks.append(Table("Upper bound of table filling", table, note, labels=2))
    return Section("Corpora", "What each corpus holds, and how much of it a perfect model could find.", blocks)


def pretraining_section(facts: Facts) -> Section:
    manifests, text = facts.language_models, facts.literature
    bits = "Bits per character"
    final = pd.DataFrame({"Direction": name, bits: found["bits_per_character"]} for name, found in manifests.items())
    epochs = pd.DataFrame(epoch | {"model": name} for name, found in manifests.items() for epoch in found["history"])
    epochs = epochs.reindex(columns=["model", "epoch", "loss", "score"]).set_index(["model", "epoch"])
    # Training takes the higher score for the better, so a language model's is its bits per character, negated.
    panels = {"Training loss": epochs.loss.reset_index(), "Held-out bits per character": (-epochs.score).reset_index()}
    counts = [(f"Lines from {source}", count) for source, count in text["records"].items()]
    counts += [("Characters", text["characters"]), *((f"Dropped: {why}", n) for why, n in text["dropped"].items())]
    note = "On text held out of pretraining. Lower is better."
    blocks: list[Block] = [
        Table("Character language models", final, note, strong=bits, forms={bits: ".3f"}),
        line_chart("Learning curves of the language models", panels),
        Table("Pretraining text", pd.DataFrame(counts, columns=["", "Count"])),
    ]
    return Section("Pretraining", "The two language models whose hidden states form the CSE vectors.", blocks)


def _by_split(corpora: dict[str, Any], **headings: str) -> pd.DataFrame:
    """A row for each split of each corpus, with the figures that are given a heading."""
    table = pd.concat({corpus: pd.DataFrame.from_dict(splits, orient="index") for corpus, splits in corpora.items()})
    table = table[list(headings)].rename(columns=headings).rename(corpus_name, level=0)
    return table.reset_index(names=["Corpus", "Split"])
