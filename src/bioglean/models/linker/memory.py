"""What training learnt of the names of one type. It holds keys and ids, and no text."""

from dataclasses import dataclass, field
from functools import cached_property

from bioglean.corpora.vocabularies.lookup import LONGEST, Nearest

#: For each key, each answer and its number of documents. An answer is ids joined by spaces; none is an answer too.
Counts = dict[str, dict[str, int]]


@dataclass
class Memory:
    #: The training mentions, by both of their keys.
    tight: Counts = field(default_factory=dict)
    loose: Counts = field(default_factory=dict)
    #: From the abbreviations that unlabelled text defines, by the tight key.
    defined: Counts = field(default_factory=dict)
    #: For each word, how freely each other word takes its place in names of one thing. `""` is no word.
    swaps: dict[str, dict[str, float]] = field(default_factory=dict)

    @cached_property
    def spellings(self) -> list[str]:
        return [key for key in self.loose if len(key) <= LONGEST]

    @cached_property
    def nearest(self) -> Nearest:
        return Nearest(Nearest.build(self.spellings))

    @cached_property
    def documents(self) -> dict[str, int]:
        """How common each answer is in training."""
        return _totals(self.loose)

    @cached_property
    def definitions(self) -> dict[str, int]:
        """And in unlabelled text."""
        return _totals(self.defined)


def _totals(counts: Counts) -> dict[str, int]:
    totals: dict[str, int] = {}
    for answers in counts.values():
        for answer, count in answers.items():
            totals[answer] = totals.get(answer, 0) + count
    return totals
