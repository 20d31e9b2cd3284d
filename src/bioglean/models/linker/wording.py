"""The words of all of a thing's names together: `bladder hyperactivity` is no name, but both words are in some."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from math import log

from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.models.linker.memory import Memory

_START, _COMMON = 7, 150  # words count as one if they start alike; one that is in more things' names finds none


class Wording:
    def __init__(self, vocabulary: Vocabulary, memory: Memory) -> None:
        self._vocabulary, self._memory = vocabulary, memory
        self._words, self._weights = lru_cache(1 << 12)(self._count), lru_cache(1 << 6)(self._weigh)

    @cached_property
    def _seen(self) -> dict[int, list[str]]:
        """The names that training has for each thing."""
        seen = defaultdict(list)
        for key, answers in self._memory.loose.items():
            for group in map(self._vocabulary.number, answers):
                if group is not None:
                    seen[group].append(key)
        return dict(seen)

    def _count(self, group: int) -> dict[str, float]:
        """For each word, the share of the thing's names that have it."""
        names = self._names(group)
        return {word: count / len(names) for word, count in Counter(w for name in names for w in _starts(name)).items()}

    def _names(self, group: int) -> set[str]:
        return {*self._vocabulary.spellings(group), *self._seen.get(group, ())}

    @cached_property
    def _things(self) -> dict[str, list[int]]:
        things = defaultdict(list)
        for group in self._seen:
            for word in _starts(" ".join(self._names(group))):
                things[word].append(group)
        return dict(things)

    def _weigh(self, key: str) -> dict[str, float]:
        """Its words, by how few things have each."""
        return {word: log(2 + len(self._seen) / (1 + len(self._things.get(word, ())))) for word in sorted(_starts(key))}

    def likeliest(self, key: str, most: int) -> list[int]:
        """Among the things that training has seen."""
        scores = Counter[int]()
        for word, weight in self._weights(key).items():
            if len(things := self._things.get(word, [])) < _COMMON:
                scores.update(dict.fromkeys(things, round(100 * weight)))
        best = [group for group, _ in scores.most_common(4 * most)]
        return sorted(best, key=lambda group: -sum(self.cover(key, group)[:2]))[:most]

    def cover(self, key: str, group: int) -> tuple[float, float, float]:
        """How much of the key the thing's names have; the same by how many have it; and what the key lacks of them."""
        theirs, weights = self._words(group), self._weights(key)
        total, shared = sum(weights.values()) or 1, [word for word in weights if word in theirs]
        return (
            sum([weights[word] for word in shared]) / total,
            sum([weights[word] * theirs[word] ** 0.5 for word in shared]) / total,
            max([share for word, share in theirs.items() if word not in weights], default=0),
        )


def _starts(key: str) -> set[str]:
    return {word[:_START] for word in key.split()}
