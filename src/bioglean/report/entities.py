"""The report's section on what is found in bare text."""

from bioglean.report.blocks import Block, Section
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name, learning_curves, scores_table, types_table, warning

_LEAD = (
    "Here no entities are given. A mention counts if it has the gold's type and exact offsets. "
    "End to end, the model above reads the tagger's mentions, and is scored against the same full gold."
)


def entity_section(facts: Facts, corpus: str) -> Section:
    taggers, end_to_end = facts.of(corpus, "entities"), facts.of(corpus, "end-to-end")
    blocks: list[Block] = [scores_table(facts, "Entities", taggers)]
    blocks.append(types_table("Entities by type", facts.leading(taggers)))
    if not end_to_end.empty:
        blocks.append(scores_table(facts, "End to end", end_to_end))
    blocks += learning_curves(facts, taggers)
    return Section(f"From bare text: {corpus_name(corpus)}", _LEAD, blocks, warning(corpus))
