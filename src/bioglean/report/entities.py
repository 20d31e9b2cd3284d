"""The report's section on what is found in bare text."""

from bioglean.report.blocks import Block, Section
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name, learning_curves, scores_table, types_table, warning

_LEAD = (
    "Here no entities are given. A mention counts if it has the gold's type and exact offsets. "
    "End to end, the model above reads the tagger's mentions, and is scored against the same full gold."
)


def entity_section(facts: Facts, corpus: str) -> Section:
    (tagger,) = facts.of_task("entities", corpus)
    blocks: list[Block] = [scores_table("Entities", [tagger]), types_table("Entities by type", tagger)]
    if results := facts.of_task("end-to-end", corpus):
        blocks.append(scores_table("End to end", results))
    blocks += learning_curves(
        "Learning curves", [t for t in facts.trainings if (t.corpus, t.stage) == (corpus, "tagger")]
    )
    return Section(f"From bare text: {corpus_name(corpus)}", _LEAD, blocks, warning(corpus))
