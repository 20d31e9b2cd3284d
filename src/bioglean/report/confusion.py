"""Which types are taken for which."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from itertools import zip_longest
from typing import TypeVar

NONE = "none"
Place = TypeVar("Place", bound=Hashable)


def confusion_matrix(
    gold: Iterable[tuple[Hashable, str]], predicted: Iterable[tuple[Hashable, str]]
) -> dict[str, dict[str, int]]:
    """Count (place, type) pairs by gold type, then predicted type. A place is an entity pair, or a trigger's span.

    A place may have several types. Equal ones pair off first, the others in alphabetical order, and what is left over
    pairs with `NONE`. So a row adds up to its type's gold, and a column to its type's predictions.
    """
    wanted, given = types_by_place(gold), types_by_place(predicted)
    matrix: dict[str, Counter[str]] = defaultdict(Counter)
    for place in wanted.keys() | given.keys():
        for name in wanted[place] & given[place]:
            matrix[name][name] += 1
        missed, extra = sorted(wanted[place] - given[place]), sorted(given[place] - wanted[place])
        for truth, answer in zip_longest(missed, extra, fillvalue=NONE):
            matrix[truth][answer] += 1
    return {truth: dict(sorted(matrix[truth].items())) for truth in sorted(matrix)}


def types_by_place(labelled: Iterable[tuple[Place, str]]) -> dict[Place, set[str]]:
    types = defaultdict(set)
    for place, name in labelled:
        types[place].add(name)
    return types
