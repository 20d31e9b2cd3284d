"""Which types are taken for which."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import zip_longest

NONE = "none"


def confusion_matrix(
    gold: Iterable[tuple[Hashable, str]], predicted: Iterable[tuple[Hashable, str]]
) -> dict[str, dict[str, int]]:
    """Count (place, type) pairs by gold type, then predicted type. A place is an entity pair, or a trigger's span.

    A place may have several types. Equal ones pair off first, the others in alphabetical order, and what is left over
    pairs with `NONE`. So a row adds up to its type's gold, and a column to its type's predictions.
    """
    wanted, given = _types_by_place(gold), _types_by_place(predicted)
    matrix: dict[str, Counter[str]] = defaultdict(Counter)
    for place in wanted.keys() | given.keys():
        for name in wanted[place] & given[place]:
            matrix[name][name] += 1
        missed, extra = sorted(wanted[place] - given[place]), sorted(given[place] - wanted[place])
        for truth, answer in zip_longest(missed, extra, fillvalue=NONE):
            matrix[truth][answer] += 1
    return {truth: dict(sorted(matrix[truth].items())) for truth in sorted(matrix)}


def add_matrices(matrices: Iterable[Mapping[str, Mapping[str, int]]]) -> dict[str, Counter[str]]:
    total: dict[str, Counter[str]] = defaultdict(Counter)
    for matrix in matrices:
        for truth, row in matrix.items():
            total[truth].update(row)
    return total


def share_to_none(matrix: Mapping[str, Mapping[str, int]]) -> float | None:
    """Of the gold that was not found, the percentage that got no type rather than a wrong one. None without errors."""
    positive = {truth: row for truth, row in matrix.items() if truth != NONE}
    errors = sum(count for truth, row in positive.items() for answer, count in row.items() if answer != truth)
    return 100 * sum(row.get(NONE, 0) for row in positive.values()) / errors if errors else None


def _types_by_place(labelled: Iterable[tuple[Hashable, str]]) -> dict[Hashable, set[str]]:
    types: dict[Hashable, set[str]] = defaultdict(set)
    for place, name in labelled:
        types[place].add(name)
    return types
