"""How alike two loose keys are."""

from functools import lru_cache
from string import ascii_lowercase

Swaps = dict[str, dict[str, float]]
FEATURES = (
    "grams",
    "shared words",
    "words left",
    "least explained",
    "explained",
    "name's words left",
    "name's least explained",
    "name's explained",
    "numbers differ",
    "number left",
    "name's number left",
    "letters differ",
)
_NONE: dict[str, float] = {}
_LETTERS = frozenset(ascii_lowercase)


@lru_cache(1 << 9)
def _grams(key: str) -> list[str]:
    padded = f" {key} "
    return [padded[at : at + 3] for at in range(len(key))]


def dice(one: str, other: str) -> float:
    """The share of their 3-grams that they have in common. It is quickest if `one` stays the same."""
    shared = min(sum(map(f" {other} ".__contains__, _grams(one))), len(other))
    return 2 * shared / (len(one) + len(other) or 1)


def numbers(key: str) -> set[str]:
    return set(filter(str.isdigit, key.split()))


def likeness(key: str, name: str, swaps: Swaps) -> list[float]:
    """In the order of `FEATURES`. A word that the other key lacks is explained by one that may stand for it."""
    ours, theirs = set(key.split()), set(name.split())
    left, right = sorted(ours - theirs), sorted(theirs - ours)
    ours_explained, theirs_explained = [], []
    for word in left:
        own = swaps.get(word, _NONE)
        ours_explained.append(_explained(word, right, own, own.get("", 0)))
    for word in right:
        theirs_explained.append(_explained(word, left, swaps.get(word, _NONE), swaps.get("", _NONE).get(word, 0)))
    our_numbers, their_numbers = any(map(str.isdigit, left)), any(map(str.isdigit, right))
    return [
        dice(key, name),
        len(ours & theirs) / len(ours | theirs),
        *_summary(ours_explained),
        *_summary(theirs_explained),
        our_numbers and their_numbers,
        our_numbers,
        their_numbers,
        not (_LETTERS.isdisjoint(left) or _LETTERS.isdisjoint(right)),
    ]


def _explained(word: str, others: list[str], swaps: dict[str, float], best: float) -> float:
    for other in others:
        best = max(best, swaps.get(other, 0))
        if len(word) > 4 and len(other) > 4:
            best = max(best, _spelt_alike(word, other) if word < other else _spelt_alike(other, word))
    return best


@lru_cache(1 << 12)
def _spelt_alike(word: str, other: str) -> float:
    start = next((at for at in range(len(word), 3, -1) if word[:at] == other[:at]), 0)
    return max(dice(word, other), 2 * start / (len(word) + len(other))) ** 2


def _summary(values: list[float]) -> tuple[float, float, float]:
    return (min(len(values), 4) / 2, min(values), sum(values) / len(values)) if values else (0, 1, 1)


#: That of any key to itself.
SAME = likeness("key", "key", {})
