"""Which mentions of a sentence may be related, so that text with no sentence ends takes time in step with its size."""

from collections.abc import Sequence

import numpy as np

from bioglean.errors import LimitError

#: A sentence of more tokens is a table, a list, or text that has lost its stops.
LONG = 1000
#: In such a one, the most tokens from one mention's start to the other's. It holds 99.5% of ChemProt's training pairs.
REACH = 64
#: Within reach of one another. The work grows with their square.
MOST_MENTIONS = 1000


def near_pairs(places: Sequence[int], tokens: int) -> np.ndarray:
    """(P, 2): each ordered pair of mentions, given their first tokens in text order and the sentence's length."""
    at, reach = np.array(places, np.int64), tokens if tokens <= LONG else REACH
    first, stop = np.searchsorted(at, at - reach), np.searchsorted(at, at + reach, "right")
    if (sizes := stop - first).max(initial=0) > MOST_MENTIONS:
        raise LimitError(f"a sentence has {sizes.max()} mentions close together, and the most is {MOST_MENTIONS}")
    heads = np.repeat(np.arange(len(at)), sizes)
    tails = np.arange(len(heads)) - np.repeat(np.cumsum(sizes) - stop, sizes)
    return np.stack([heads, tails], axis=1)[heads != tails]
