"""How alike two loose keys are."""

from functools import lru_cache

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


@lru_cache(1 << 11)
def _grams(key: str) -> frozenset[str]:
    padded = f" {key} "
    return frozenset(padded[at : at + 3] for at in range(len(key)))


def dice(one: str, other: str) -> float:
    first, second = _grams(one), _grams(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def likeness(key: str, name: str, swaps: Swaps) -> list[float]:
    """In the order of `FEATURES`. A word that the other key lacks is explained by one that may stand for it."""
    ours, theirs = set(key.split()), set(name.split())
    left, right = sorted(ours - theirs), sorted(theirs - ours)
    ours_explained = [
        _explained(word, right, swaps.get(word, _NONE), swaps.get(word, _NONE).get("", 0)) for word in left
    ]
    added = swaps.get("", _NONE)
    theirs_explained = [_explained(word, left, swaps.get(word, _NONE), added.get(word, 0)) for word in right]
    numbers, letters = any(map(str.isdigit, left)), any(len(word) == 1 and word.isalpha() for word in left)
    their_numbers = any(map(str.isdigit, right))
    return [
        dice(key, name),
        len(ours & theirs) / len(ours | theirs),
        *_summary(ours_explained),
        *_summary(theirs_explained),
        numbers and their_numbers,
        numbers,
        their_numbers,
        letters and any(len(word) == 1 and word.isalpha() for word in right),
    ]


def _explained(word: str, others: list[str], swaps: dict[str, float], best: float) -> float:
    for other in others:
        best = max(best, swaps.get(other, 0))
        if len(word) > 4 and len(other) > 4:
            start = (
                next((at for at in range(len(word), 3, -1) if word[:at] == other[:at]), 0)
                if word[:4] == other[:4]
                else 0
            )
            best = max(best, dice(word, other) ** 2, (2 * start / (len(word) + len(other))) ** 2)
    return best


def _summary(values: list[float]) -> tuple[float, float, float]:
    return (min(len(values), 4) / 2, min(values), sum(values) / len(values)) if values else (0, 1, 1)
