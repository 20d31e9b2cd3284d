"""The report's section on what each student loses against its teacher."""

from itertools import permutations

from bioglean.models.registry import TEACHERS
from bioglean.report.blocks import Section
from bioglean.report.facts import Facts
from bioglean.report.results import rows
from bioglean.report.tables import comparisons_table, corpus_name

_LEAD = (
    "A student is a smaller and quicker model. It learns from its teacher's answers on the corpora and on the "
    "literature, and takes its place in the ready model. End to end, both read the large tagger's mentions."
)


def student_section(facts: Facts) -> Section:
    blocks = []
    for corpus, results in facts.results.groupby("corpus"):
        both = permutations(rows(results), 2)
        if pairs := [(a, b) for a, b in both if (TEACHERS.get(a.model), a.task) == (b.model, b.task)]:
            blocks.append(comparisons_table(facts, f"{corpus_name(corpus)}: students against teachers", pairs))
    return Section("Students", _LEAD, blocks)
