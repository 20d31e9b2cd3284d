"""The answers of the names that are nearly the one asked for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import combinations, islice
from math import log1p

from bioglean.corpora.vocabularies.spelling import joined
from bioglean.models.linker import likeness
from bioglean.models.linker.known import Answer, Known

FEATURES = (*likeness.FEATURES, "near seen", "near spellings", "behind the nearest")
_LEAST_EXPLAINED, _EXPLAINED = likeness.FEATURES.index("least explained"), 0.25
#: How many names come from the vocabulary's 3-grams, from training's, by rewriting, and by a disease's words.
_LISTED, _SEEN, _REWRITTEN, _WORDED = 8, 3, 24, 4
#: A name that the 3-grams find must share this much of them with the key, and not this much less than another.
_ALIKE, _LESS_ALIKE = 0.3, 0.35
#: The most answers of one name, and of all; and how far one's score may be behind the best.
_NAMESAKES, _MOST, _BEHIND = 12, 6, 0.5


def near_answers(keys: Sequence[str], known: Known, hidden: Sequence[Set[Answer]]) -> list[dict[Answer, list[float]]]:
    """For each key the best few, best first, each with its `FEATURES`. Its `hidden` ones are left out."""
    vocabulary, memory, trie = known.vocabulary, known.memory, known.vocabulary.loose.trie
    listed = [vocabulary.nearest(key, _LISTED) for key in keys]
    seen = [memory.nearest(key, _SEEN) for key in keys]
    rewritten = [
        [*islice((name for name in _rewritten(key, known) if name in memory.loose or name in trie), _REWRITTEN)]
        for key in keys
    ]
    likeliest = [known.wording.likeliest(key, _WORDED) if known.wording else [] for key in keys]
    names = list(map(partial(_names, known), keys, listed, seen, rewritten, likeliest))
    return list(map(partial(_best, known), keys, names, likeliest, hidden))


def _best(
    known: Known, key: str, names: list[str], likeliest: list[int], hidden: Set[Answer]
) -> dict[Answer, list[float]]:
    vocabulary, memory = known.vocabulary, known.memory
    found: dict[Answer, list[tuple[float, list[float], float]]] = defaultdict(list)
    for name in names:
        like = likeness.likeness(key, name, memory.swaps)
        if known.type == "CHEMICAL" and like[_LEAST_EXPLAINED] < _EXPLAINED:  # a word tells chemicals apart
            continue
        score = like[0] + like[1] / 2 + (like[4] + like[7]) / 2
        shares: dict[Answer, float] = {(vocabulary.group[at // 8],): 0 for at in vocabulary.loose[name][:_NAMESAKES]}
        if counts := memory.loose.get(name):
            shares |= {known.answer(ids): count / (sum(counts.values()) + 0.5) for ids, count in counts.items()}
        for answer, share in shares.items():
            found[answer].append((score + share / 8, like, share))
    best = sorted(
        ((max(each), answer) for answer, each in found.items() if answer and answer not in hidden), reverse=True
    )
    return {
        answer: [*like, share, log1p(len(found[answer])), best[0][0][0] - score]
        for at, ((score, like, share), answer) in enumerate(best)
        if (at < _MOST and best[0][0][0] - score < _BEHIND) or answer[0] in likeliest
    }


def _names(
    known: Known, key: str, listed: list[int], seen: list[int], rewritten: list[str], likeliest: list[int]
) -> list[str]:
    vocabulary, alike = known.vocabulary, partial(likeness.dice, key)
    ours = likeness.numbers(key)
    names = [*map(vocabulary.loose.trie.restore_key, listed), *[known.memory.spellings[at] for at in seen]]
    dice = {name: alike(name) for name in names if not _has_other_numbers(name, ours, known.type)}
    least = max(_ALIKE, max(dice.values(), default=0) - _LESS_ALIKE)
    names = [name for name in dice if dice[name] >= least]
    names += [name for name in rewritten if not _has_other_numbers(name, ours, known.type)]
    names += [max(vocabulary.spellings(group), key=alike) for group in likeliest]
    return list(dict.fromkeys(names))


def _has_other_numbers(name: str, ours: set[str], type: str) -> bool:
    """A number tells genes apart, and a locant chemicals. A disease may take a wider one's id."""
    if type == "DISEASE" or (theirs := likeness.numbers(name)) <= ours:
        return False
    return bool(ours - theirs) or (type == "GENE" and len(re.findall(r"\d+", name)) == 1)


def _rewritten(key: str, known: Known) -> Iterator[str]:
    """The key with a word swapped, added or left out; then with one more left out; then with up to three."""
    words, swaps = key.split()[:12], known.memory.swaps
    join = partial(joined, type=known.type) if likeness.numbers(key) else lambda stems: " ".join(sorted(stems))
    for size in range(len(words), max(len(words) - 4, 0), -1):
        for kept in islice(combinations(words, size), 40):
            yield join(list(kept))
            if size + 1 >= len(words):
                for at, word in enumerate([*kept, ""]):
                    for other in islice(filter(None, swaps.get(word, ())), 8 if size == len(words) else 4):
                        yield join([*kept[:at], other, *kept[at + 1 :]])
