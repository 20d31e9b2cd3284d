"""The report's sections on what is found in bare text: mentions, their ids, and relations among them."""

import pandas as pd

from bioglean.corpora.corpus import JOINT
from bioglean.report import papers
from bioglean.report.blocks import Block, Section, Table
from bioglean.report.facts import Facts
from bioglean.report.results import Result, rows
from bioglean.report.tables import corpus_name, data_names, learning_curves, scores_table, types_table, warning
from bioglean.scoring.counts import Counts

_LEAD = (
    "No gold entities are given here. A predicted mention is right if its type and offsets match exactly. "
    "Only the types that the corpus marks are scored."
)
_END_TO_END = " End to end, a model reads the tagger's mentions, and is scored against all gold relations or events."
_IDS = (
    "The linker is given the gold's mentions. One is right if its whole set of ids is, and a retired id counts as its "
    "current one. Those that have no id in the gold are not scored. Coverage is the share that got an id."
)
_QUOTED = "The published systems were trained on other data, mostly on that corpus alone, and scored by their authors."
#: For each task, the heading of its row and the measure. The recall of ids is their accuracy.
_MEASURES = {
    "entities": ("F1 of mentions", "f1"),
    "ids": ("Accuracy of ids for given mentions", "recall"),
    "document-ids": ("F1 of each document's set of ids, from bare text", "f1"),
    "end-to-end": ("F1 end to end, from bare text", "f1"),
}


def entity_section(facts: Facts, corpus: str) -> Section:
    taggers, end_to_end = facts.of(corpus, "entities"), facts.of(corpus, "end-to-end")
    blocks: list[Block] = [scores_table(facts, "Entities", taggers)]
    blocks.append(types_table("Entities by type", facts.leading(taggers)))
    if not end_to_end.empty:
        blocks.append(scores_table(facts, "End to end", end_to_end))
    blocks += [ids_table(result) for result in rows(facts.of(corpus, "ids"))]
    blocks += [types_table("Each document's set of ids", result) for result in rows(facts.of(corpus, "document-ids"))]
    blocks += learning_curves(facts, taggers)
    lead = _LEAD if end_to_end.empty else _LEAD + _END_TO_END
    return Section(f"From bare text: {corpus_name(corpus)}", lead, blocks, warning(corpus))


def joint_section(facts: Facts) -> Section:
    curves = learning_curves(facts, facts.results[facts.results.task == "entities"].assign(corpus=JOINT))
    table = Table("Mentions and ids", overview(facts.results), _QUOTED, labels=4, strong="Here")
    first = facts.corpora("ids")[0]
    names = data_names("", sorted({first, *facts.more_data(first, "tagger")}))
    lead = f"One tagger learns from {names}, less every abstract on which any is scored. One linker serves them all."
    return Section("Mentions and ids", lead, [table, *curves], warning(first))


def overview(results: pd.DataFrame) -> pd.DataFrame:
    """Each corpus's total on its reported split, and each type that is published or sought, beside what is quoted."""
    found = []
    for task, (heading, measure) in _MEASURES.items():
        for result in rows(results[results.task == task]):
            quoted = papers.MENTIONS.get((result.corpus, task), {})
            for kind in dict.fromkeys(["", *quoted]):
                row = heading, corpus_name(result.corpus), kind or "all", result.model
                found.append((*row, _mean(result, kind, measure), quoted.get(kind) or None))
    return pd.DataFrame(found, columns=["Measure", "Corpus", "Type", "Model", "Here", "Published (quoted)"])


def ids_table(result: Result) -> Table:
    measures = {"Gold": "gold", "Accuracy": "recall", "Precision": "precision", "Coverage": "coverage"}
    kinds = [*result.scorings[0].score.by_type, ""]
    found = [[kind or "all", *(_mean(result, kind, measure) for measure in measures.values())] for kind in kinds]
    table = pd.DataFrame(found, columns=["Type", *measures])
    return Table("Ids for given mentions", table, _IDS, strong="Accuracy", forms={"Gold": ",.0f"})


def _mean(result: Result, kind: str, measure: str) -> float:
    """Over seeds, for one type or for all."""
    counts = [each.score.by_type.get(kind, Counts()) if kind else each.score.total for each in result.scorings]
    return sum(getattr(each, measure) for each in counts) / len(counts)
