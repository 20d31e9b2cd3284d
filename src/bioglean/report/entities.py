"""The report's section on what is found in bare text."""

from bioglean.report.blocks import Block, Section
from bioglean.report.facts import Facts
from bioglean.report.tables import corpus_name, learning_curves, scores_table, types_table, warning

_LEAD = (
    "No gold entities are given here. A predicted mention is right if its type and offsets match exactly. End to end, "
    "the relation or event model reads the tagger's mentions, and is scored against all gold relations or events."
)


def entity_section(facts: Facts, corpus: str) -> Section:
    taggers, end_to_end = facts.of(corpus, "entities"), facts.of(corpus, "end-to-end")
    blocks: list[Block] = [scores_table(facts, "Entities", taggers)]
    blocks.append(types_table("Entities by type", facts.leading(taggers)))
    if not end_to_end.empty:
        blocks.append(scores_table(facts, "End to end", end_to_end))
    blocks += learning_curves(facts, taggers)
    return Section(f"From bare text: {corpus_name(corpus)}", _LEAD, blocks, warning(corpus))
