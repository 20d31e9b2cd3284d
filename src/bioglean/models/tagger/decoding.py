"""From each token's tags to mentions. Every type has its own tags, so mentions of two types may overlap."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from bioglean.models.tagger.reading import OPENS, Reading
from bioglean.neural.runtime.calibration import logit

OUTSIDE, BEGINS, INSIDE, ENDS, SINGLE = range(TAGS := 5)
#: The most tokens in a mention.
LONGEST = 100
_LEAST = 0.05  # the chance from which a span is a candidate


class Candidate(NamedTuple):
    first: int
    last: int
    type: int
    logit: float


def candidates(chances: np.ndarray, flags: np.ndarray) -> list[Candidate]:
    """From (tokens, types, TAGS). A span lies in one sentence, and is as likely as the least likely of its tags."""
    first, kind = np.nonzero(chances[..., SINGLE] >= _LEAST)
    found = [(first, first, kind, chances[first, kind, SINGLE])]
    first, kind = np.nonzero(chances[..., BEGINS] >= _LEAST)
    so_far, closed = chances[first, kind, BEGINS], np.append(flags & OPENS > 0, True)
    for more in range(1, LONGEST):
        going = (so_far >= _LEAST) & ~closed[first + more]
        if not going.any():
            break
        first, kind, so_far = first[going], kind[going], so_far[going]
        found.append((first, first + more, kind, np.minimum(so_far, chances[first + more, kind, ENDS])))
        so_far = np.minimum(so_far, chances[first + more, kind, INSIDE])
    *spans, chance = map(np.concatenate, zip(*found, strict=True))
    columns = (column[chance >= _LEAST].tolist() for column in (*spans, logit(chance)))
    return likeliest(map(Candidate, *columns))


def likeliest(proposed: Iterable[Candidate]) -> list[Candidate]:
    """In text order. Of two spans of one type that overlap, only the likelier stays."""
    taken: set[tuple[int, int]] = set()
    kept = []
    for each in sorted(proposed, key=lambda each: -each.logit):
        if taken.isdisjoint(cells := [(at, each.type) for at in range(each.first, each.last + 1)]):
            taken.update(cells)
            kept.append(each)
    return sorted(kept)


def variants_first(
    proposed: Sequence[Candidate], types: Sequence[str], glued: Callable[[int], bool]
) -> list[Candidate]:
    """DrugProt marks "V617F" as a gene. A span that may be either is a variant, as sure as the likelier of the two.

    So is a token that was `glued` to its gene.
    """
    if not {"GENE", "VARIANT"} <= set(types):
        return list(proposed)
    gene, variant = types.index("GENE"), types.index("VARIANT")
    variants = {
        each[:2] for each in proposed if each.type == variant or (each.first == each.last and glued(each.first))
    }
    if not variants:
        return list(proposed)
    return likeliest(e._replace(type=variant) if e.type == gene and e[:2] in variants else e for e in proposed)


def with_abbreviations(found: Sequence[Candidate], reading: Reading, least: float) -> list[Candidate]:
    """Where a long form is a mention, each use of its abbreviation is one, of that type and no other.

    A use within a longer mention stays as it is, and so does a single letter, which has too many other meanings.
    One that the network passed over gets the logit `least`.
    """
    over: dict[int, list[Candidate]] = {}
    for each in found:
        for at in range(each.first, each.last + 1):
            over.setdefault(at, []).append(each)
    kept = set(found)
    for first, last, (start, head) in reading.uses:
        longs = [each for each in over.get(head, ()) if each.first <= start and each.last == head]
        here = {each for at in range(first, last + 1) for each in over.get(at, ())}
        letter = first == last and len(reading.words[first]) == 1
        if longs and not letter and all(first <= each.first and each.last <= last for each in here):
            long = max(longs, key=lambda each: each.logit)
            whole = {each for each in here if (each.first, each.last) == (first, last)}
            kept -= whole | {each for each in here if each.type == long.type}
            own = next((each.logit for each in whole if each.type == long.type), least)
            kept.add(Candidate(first, last, long.type, own))
    return sorted(kept)
