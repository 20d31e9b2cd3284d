"""What the vocabulary and training say of an answer, whatever name led to it."""

import re
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.formats.ids import current
from bioglean.models.linker.memory import Memory
from bioglean.models.linker.wording import Wording

#: The numbers of the concepts. A gene's is that of its group, which has no species yet.
Answer = tuple[int, ...]
FEATURES = ("several", "major", "family", "species", "spellings", "documents", "definitions")
_START = re.compile(r"\b[a-z]{5}")
_SPELLINGS = 12


class Facts(NamedTuple):
    features: tuple[float, ...]
    #: The species that have it; 0 is all.
    taxa: tuple[int, ...]
    #: The `starts` of its preferred name, and of its other names too.
    starts: tuple[set[str], set[str]]


def starts(text: str) -> set[str]:
    """The first letters of its longer words."""
    return set(_START.findall(text.lower()))


class Known:
    def __init__(self, type: str, vocabulary: Vocabulary, memory: Memory) -> None:
        self.type, self.vocabulary, self.memory = type, vocabulary, memory
        self.wording = Wording(vocabulary, memory) if type == "DISEASE" else None
        self.answer, self.facts = lru_cache(1 << 11)(self._answer), lru_cache(1 << 11)(self._facts)

    def _answer(self, ids: str) -> Answer:
        """Nothing, if these vocabularies lack one of the ids."""
        numbers = [self.vocabulary.number(current(id)) for id in ids.split()]
        return () if None in numbers else tuple(sorted({self.vocabulary.group[n] for n in numbers if n is not None}))

    def _facts(self, answer: Answer) -> Facts:
        vocabulary, first = self.vocabulary, answer[0]
        ids, namesakes = " ".join(sorted(map(vocabulary.id, answer))), vocabulary.namesakes[first]
        return Facts(
            (
                *(len(answer) > 1, vocabulary.major[first], ids.startswith("FPLX:"), len(namesakes) / 2),
                log1p(len(vocabulary.keys[first])) / 2,
                log1p(self.memory.documents.get(ids, 0)) / 2,
                log1p(self.memory.definitions.get(ids, 0)) / 2,
            ),
            tuple({vocabulary.taxon[each] for each in namesakes}),
            (starts(vocabulary.name(first)), starts(" ".join(vocabulary.spellings(first, _SPELLINGS)))),
        )
