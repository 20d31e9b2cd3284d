"""A corpus's rules for relating concepts. One network learns several, and is told which to follow."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from bioglean.document import NEGATION, Document
from bioglean.formats.ids import current
from bioglean.models.concepts.batch import Batch
from bioglean.models.concepts.passages import ids_of

#: Two types of entity that have a smaller share of a corpus's relations are taken for slips.
_RARE = 0.002


class Style(NamedTuple):
    name: str
    #: For two entity types in sorted order, the labels that the corpus gives them. All else is unknown there.
    marks: dict[tuple[str, str], list[str]]

    @classmethod
    def learn(cls, name: str, documents: Sequence[Document]) -> Self:
        met: dict[tuple[str, str], Counter[str]] = {}
        for document in documents:
            kinds = {name: entity.type for entity in reversed(document.entities) for name in ids_of(entity)}
            for (head, tail), (label, _) in answers(document).items():
                if kinds[head] <= kinds[tail]:
                    met.setdefault((kinds[head], kinds[tail]), Counter())[label] += 1
        least = _RARE * sum(map(Counter.total, met.values()))
        return cls(name, {pair: sorted(labels) for pair, labels in sorted(met.items()) if labels.total() >= least})

    def allowed(self, batch: Batch, kinds: Sequence[str], labels: Sequence[str]) -> np.ndarray:
        """(P, labels): those that fit each pair's kinds."""
        table = [[[label in self.marks.get((a, b), ()) for label in labels] for b in kinds] for a in kinds]
        return np.array(table)[tuple(batch.kinds[batch.pairs].T)]


def answers(document: Document) -> dict[tuple[str, str], tuple[str, int]]:
    """For two canonical ids in either order, their label, and which acts: the first (1), the second (2) or neither."""
    known = {
        spelt: name for entity in document.entities for name, ref in ids_of(entity).items() for spelt in (name, ref)
    }
    found = {}
    for relation in document.concept_relations:
        head, tail = (known.get(ref) or known.get(current(ref)) for ref in (relation.head, relation.tail))
        if head and tail and head != tail and NEGATION not in relation.modifiers:
            found[head, tail], found[tail, head] = ((relation.type, side * relation.directed) for side in (1, 2))
    return found
