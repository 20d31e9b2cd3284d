"""What a scoring counts, and the figures that follow from it."""

import logging
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Self

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Counts:
    """Matching need not be one to one, so each side has its own count of matches. Figures run from 0 to 100."""

    gold: int = 0
    gold_match: int = 0
    answer: int = 0
    answer_match: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.gold + other.gold,
            self.gold_match + other.gold_match,
            self.answer + other.answer,
            self.answer_match + other.answer_match,
        )

    @property
    def precision(self) -> float:
        return 100 * self.answer_match / self.answer if self.answer else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.gold_match / self.gold if self.gold else 0.0

    @property
    def coverage(self) -> float:
        """Where each gold item has at most one answer, the share that has one."""
        return 100 * self.answer / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


@dataclass(frozen=True)
class Score:
    """The same counts, summed two ways."""

    by_type: dict[str, Counts]
    by_document: dict[str, Counts]

    @property
    def total(self) -> Counts:
        return sum(self.by_type.values(), Counts())

    @classmethod
    def from_documents(cls, documents: Mapping[str, Mapping[str, Counts]], among: Container[str] | None = None) -> Self:
        """Sum up each document's counts by type. A task whose types are fixed counts only those `among` them."""
        by_type: dict[str, Counts] = defaultdict(Counts)
        by_document = dict.fromkeys(documents, Counts())
        foreign = set()
        for name, types in documents.items():
            for kind, counts in types.items():
                if among is None or kind in among:
                    by_type[kind] += counts
                    by_document[name] += counts
                else:
                    foreign.add(kind)
        if foreign:
            log.warning("not counted, since the task has no such types: %s", ", ".join(sorted(foreign)))
        return cls(dict(sorted(by_type.items())), by_document)


def count_exact(gold: set[tuple[str, object]], answer: set[tuple[str, object]]) -> dict[str, Counts]:
    """Counts by type for two sets of (type, item), where only equal items match."""
    counts: dict[str, Counts] = defaultdict(Counts)
    for item in gold | answer:
        wanted, given = int(item in gold), int(item in answer)
        counts[item[0]] += Counts(wanted, wanted * given, given, wanted * given)
    return counts
