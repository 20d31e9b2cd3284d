"""The sign that a sentence gives to two mentions. A loss of what raises a thing lowers it.

A network would need many examples to learn such products. N is a batch's slots, and L its links.
"""

from typing import NamedTuple

import numpy as np

from bioglean.models.concepts.batch import GAP
from bioglean.models.concepts.cues import Cues

_EDGE = np.zeros(GAP, bool)


class Signs(NamedTuple):
    """Each is (L,), and 1, -1 or 0, unless it says otherwise."""

    #: (L, 2): whether each mention stands for its loss or its blocker, and whether it is the X of "X-induced".
    lost: np.ndarray
    agent: np.ndarray
    #: That of the last word with a sign between the mentions, or else of one near them.
    verb: np.ndarray
    #: That of the first one between them.
    opening: np.ndarray
    product: np.ndarray
    made: np.ndarray


def signs_of(marks: np.ndarray, cues: Cues, places: np.ndarray) -> Signs:
    """`marks` (N,) are classes, with those of mentions past the cues', and -1 between passages. `places` (4, L) are the
    slots: a line's start, the two mentions, and its end.
    """
    (start, first, second, end), named = places, marks >= len(cues.names)
    size = max(marks.max(), len(cues.names)) + 1

    def are(names: str, offset: int = 0) -> np.ndarray:
        return _at((np.bincount(cues.among(names), minlength=size) > 0)[marks], offset)

    losing, lost, used = are("blocker loss damping"), np.zeros_like(named), np.zeros_like(named)
    ways = [  # where the word stands, and what else must hold
        (1, ~(are("of", 2) & _at(named, 3))),  # "X knockdown", but not "X inhibition of Y"
        (2, are("hyphen gene carrier level", 1)),
        (3, are("carrier", 1) & are("hyphen", 2)),
        (-1, are("loss", -1) & ~_at(named, -2)),
        (-2, are("of hyphen", -1) & ~(are("hyphen", -1) & _at(named, -3))),
        (-3, are("of", -2) & are("the", -1)),
    ]
    for offset, holds in ways:
        found = named & holds & _at(losing, offset)
        lost, used = lost | found, used | _at(found, -offset)
    agent = (marks >= 0) & are("hyphen", 1) & are("induced", 2)
    rising = are("induced cause worsen up high") & ~_at(agent, -2)
    sign, slots = rising.astype(int) - (are("down damping low relieve treat") & ~used), np.arange(len(marks))
    last = np.maximum.accumulate(np.where(sign, slots, 0))
    following = np.minimum.accumulate(np.where(sign, slots, len(marks) - 1)[::-1])[::-1]
    one_lost, acting = lost[first] ^ lost[second], are("on for with").cumsum()
    verb = np.select(
        [
            last[second] > first,
            one_lost & (second - first <= 6) & (acting[first] == acting[second]),  # "X, an inhibitor of Y"
            (following[second] < np.minimum(second + 8, end)) & (sign[following[second]] != 0),
            last[first] >= start,
        ],
        [sign[last[second]], 1, sign[following[second]], sign[last[first]]],
    )
    opening = np.where(following[first] < second, sign[following[first]], 0)
    lowering, inverse = np.append(0, sign < 0).cumsum(), np.append(0, are("inverse")).cumsum()
    turned = np.where(one_lost ^ (inverse[second] > inverse[first]), -1, 1)
    product = np.where((lowering[second] - lowering[np.maximum(first - 4, start)]) % 2, -1, 1) * turned * np.abs(verb)
    made = np.where(agent[first] & (second - first <= 5), 1, np.where(agent[second] & (opening != 0), opening, verb))
    return Signs(lost[places[1:3].T], agent[places[1:3].T], verb, opening, product, made * turned)


def _at(flags: np.ndarray, offset: int) -> np.ndarray:
    """For each slot, the flag of the one so far after it."""
    return np.concatenate([_EDGE, flags, _EDGE])[len(_EDGE) + offset :][: len(flags)]
