"""What the words of a sentence say of two of its mentions. P is a batch's pairs, and L its links."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bioglean.document import Entity
from bioglean.models.concepts.batch import GAP, Batch
from bioglean.models.concepts.cues import Cues
from bioglean.models.concepts.signs import Signs, signs_of

#: In slots. Each is a feature: whether the mentions are further apart.
_GAPS = [1, 2, 3, 5, 8, 12, 18, 28]


class Wording(NamedTuple):
    #: (L, any): the classes around and between the mentions, their distance, and the sign that the classes make.
    links: np.ndarray
    #: (P, any): the classes that stand near any mention of a chemical and of a disease. Other pairs lose by them.
    pairs: np.ndarray
    signs: Signs
    #: (L,): whether either mention only names a protein or a part of one, as in "dopamine receptor".
    borrowed: np.ndarray


def wording_of(batch: Batch, cues: Cues, kinds: Sequence[str]) -> Wording:
    (concept, slot, line), size, marks = batch.places, len(cues.names), _marks(batch, cues, kinds)
    (first, second), own = slot[batch.links[:, :2]].T, line[batch.links[:, 0]]
    start, end = batch.starts[own], batch.ends[own]
    signs = signs_of(marks, cues, np.stack([start, first, second, end]))
    sums = np.eye(size + len(kinds), dtype=np.int16)[np.append(0, marks)].cumsum(0, np.int16)

    def within(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return sums[np.minimum(right, end)] - sums[np.maximum(left, start)]

    before, between, after = within(first - 4, first), within(first + 1, second), within(second + 1, second + 5)
    next_to = within(first + 1, np.minimum(first + 3, second)), within(np.maximum(second - 3, first + 1), second)
    whole, gap, others = within(start, end), second - first, between[:, size:].sum(1)
    ends = concept[batch.links[:, :2]]
    met, ranks = np.sort(concept * len(marks) + slot), ends * len(marks)
    leads, by = ends[:, 0] == batch.pairs[batch.links[:, 2], 0], cues.among("by")
    acts = np.column_stack([leads, *(leads ^ counts[:, by].any(1) for counts in (between, next_to[1]))])
    columns = [
        acts,  # whether the pair's first concept comes first, or else follows "by"
        ~acts,
        *(counts > 0 for counts in (before, between, after, *next_to)),
        whole[:, cues.among("no may aim find compare combine risk harm")] > 0,
        *(batch.kinds[ends[:, side], None] == np.arange(len(kinds)) for side in (0, 1)),
        gap[:, None] > _GAPS,
        others[:, None] > [0, 1, 3],
        whole[:, size:].sum(1, keepdims=True) > [2, 3, 5, 8],
        *(between[np.arange(len(at)), marks[at]] > 0 for at in (first, second)),
        between[:, cues.among("and , open close hyphen")].sum(1) + others == gap - 1,  # they are in one list
        # Another mention of either stands between.
        met.searchsorted(ranks + second[:, None]) > met.searchsorted(ranks + first[:, None], "right"),
        signs.lost,
        signs.agent,
        *(sign == to for sign in signs[2:] for to in (1, -1)),
    ]
    return Wording(np.column_stack(columns), _around(batch, sums, kinds), signs, _borrowed(batch, marks, cues))


def _marks(batch: Batch, cues: Cues, kinds: Sequence[str]) -> np.ndarray:
    """Each slot's class. Those of mentions come after the cues', and between passages there is -1."""
    marks: list[int] = []
    for passage in batch.passages:
        for line in passage.lines:
            own = list(map(cues.of, line.words))
            for slot, entity in line.named:
                own[slot] = len(cues.names) + kinds.index(entity.type)
            marks += own
        marks += [-1] * GAP
    return np.array(marks)


def _around(batch: Batch, sums: np.ndarray, kinds: Sequence[str]) -> np.ndarray:
    """`sums` count each class before each slot."""
    _, slot, line = batch.places
    left, right = np.maximum(slot - 3, batch.starts[line]), np.minimum(slot + 4, batch.ends[line])
    shares = np.sqrt(batch.shares(np.concatenate([sums[slot] - sums[left], sums[right] - sums[slot + 1]], axis=1) > 0))
    clinical = (np.array(kinds)[batch.kinds[batch.pairs]] == ["CHEMICAL", "DISEASE"]).all(1, keepdims=True)
    return shares[batch.pairs].reshape(len(clinical), -1) * clinical


def _borrowed(batch: Batch, marks: np.ndarray, cues: Cues) -> np.ndarray:
    (_, slot, line), (hyphen, carrier) = batch.places, cues.among("hyphen carrier")
    followed = marks[slot + 1 + (marks[slot + 1] == hyphen)] == carrier
    borrowed = [
        each.type == "CHEMICAL" and (follows or any(_is_part(each, other) for _, other in batch.lines[at].named))
        for each, at, follows in zip(batch.entities, line.tolist(), followed.tolist(), strict=True)
    ]
    return np.array(borrowed)[batch.links[:, :2]].any(1)


def _is_part(chemical: Entity, other: Entity) -> bool:
    return other.type == "GENE" and other.start <= chemical.start < chemical.end < other.end
