"""The words of all of a thing's names together: `bladder hyperactivity` is no name, but both words are in some."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from math import log

from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.models.linker.memory import Memory

_START, _COMMON = 7, 150  # words count as one if they start alike; one that is in more things' names finds none


class Wording:
    def __init__(self, vocabulary: Vocabulary, memory: Memory) -> None:
        self._vocabulary, self._seen = vocabulary, defaultdict(list)
        for key, answers in memory.loose.items():
            for group in (vocabulary.number(ids) for ids in answers):
                if group is not None:
                    self._seen[group].append(key)
        self._words = lru_cache(1 << 12)(self._count)

    def _count(self, group: int) -> dict[str, float]:
        """For each word, the share of the thing's names that have it."""
        names = {*self._vocabulary.spellings(group), *self._seen.get(group, ())}
        return {word: count / len(names) for word, count in Counter(w for name in names for w in _starts(name)).items()}

    @cached_property
    def _things(self) -> dict[str, list[int]]:
        things = defaultdict(list)
        for group in self._seen:
            for word in self._count(group):
                things[word].append(group)
        return dict(things)

    def _weight(self, word: str) -> float:
        return log(2 + len(self._seen) / (1 + len(self._things.get(word, ()))))

    def likeliest(self, key: str, most: int) -> list[int]:
        """Among the things that training has seen."""
        scores = Counter[int]()
        for word in sorted(_starts(key)):
            if len(things := self._things.get(word, [])) < _COMMON:
                scores.update(dict.fromkeys(things, round(100 * self._weight(word))))
        best = [group for group, _ in scores.most_common(4 * most)]
        return sorted(best, key=lambda group: -sum(self.cover(key, group)[:2]))[:most]

    def cover(self, key: str, group: int) -> tuple[float, float, float]:
        """How much of the key the thing's names have; the same by how many have it; and what the key lacks of them."""
        theirs, weights = self._words(group), {word: self._weight(word) for word in sorted(_starts(key))}
        total = sum(weights.values()) or 1
        return (
            sum(weight for word, weight in weights.items() if word in theirs) / total,
            sum(weight * theirs.get(word, 0) ** 0.5 for word, weight in weights.items()) / total,
            max((share for word, share in theirs.items() if word not in weights), default=0),
        )


def _starts(key: str) -> set[str]:
    return {word[:_START] for word in key.split()}
