"""A term's candidates, with what its short form and the rest of its document say of each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Set
from itertools import chain, islice
from math import log1p
from typing import NamedTuple

import numpy as np

from bioglean.models.linker import candidates
from bioglean.models.linker.candidates import EXACT, Candidates, Finder
from bioglean.models.linker.known import Answer, starts
from bioglean.models.linker.likeness import dice
from bioglean.models.linker.terms import Term
from bioglean.text.definitions import follows

_OWN = (
    *("of the long form", "of the short form", "long form is known", "fits the long form", "defined", "abbreviated"),
    *("within another name", "in brackets with", "may abbreviate"),
    *("named elsewhere", "kin named elsewhere", "in the species", "so named in the species"),
    *("near other names", "name in the text", "names in the text"),
)
FEATURES = (*candidates.FEATURES, *(f"short {name}" for name in EXACT), *_OWN)
_NOT_ABBREVIATED = [0.0] * len(EXACT)
#: A meaning of the short form is a candidate only if one of its names is this like the long form. The fewer
#: letters it has, the more things it may stand for.
_FITS = {1: 0.6, 2: 0.6, 3: 0.6, 4: 0.45, 5: 0.2}
_WIDER = 4


class Question(NamedTuple):
    answers: list[Answer]
    #: (answers, FEATURES)
    features: np.ndarray


class Context:
    """The terms of one type in one document."""

    def __init__(
        self,
        finder: Finder,
        terms: Iterable[Term],
        paired: Mapping[Term, list[Term]],
        species: Mapping[int, float],
        text: Set[str],
    ) -> None:
        """`text` has the starts of the document's words."""
        self.finder, self.species, self._paired, self._text = finder, species, paired, text
        self._near: dict[Answer, set[str]] = defaultdict(set)
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        self._named: dict[Answer, set[str]] = defaultdict(set)
        self._with_word: dict[str, list[tuple[set[str], str]]] = defaultdict(list)
        for term in terms:
            found = finder.find(term.text)
            for answer in found.answers if found.exact else islice(found.answers, _WIDER):
                (self._named if found.exact else self._near)[answer].add(found.key)
            if found.exact and len(found.answers) < 3:
                self._by_letter[term.text[0].lower()].append(term.text)
                for word in (words := set(found.key.split())) if finder.type == "DISEASE" else ():
                    self._with_word[word].append((words, term.text))
        self._stems = Counter(self._stem(answer) for answer in self._named)

    def question(self, term: Term) -> Question:
        finder, species = self.finder, self.species
        long, short = finder.find(term.text), finder.find(term.short, False)
        hints = self._hints(term, long)
        sources = dict.fromkeys(long.answers, long)
        for source in chain([short], *hints):
            sources |= {answer: source for answer in source.answers if answer not in sources}
        hinted = [{answer for each in hint for answer in each.answers} for hint in hints]
        answers, values, said = [], list[float](), starts(term.text)
        for answer, source in sources.items():
            own, abbreviated, fit = answer in long.answers, answer in short.answers, 0.0
            if abbreviated:
                fit = 1.0 if own and long.exact else self._fit(long.key, answer)
                if term.defined and fit < _FITS.get(len(short.key.replace(" ", "")), 0):
                    continue
            facts, named, near = finder.known.facts(answer), self._named.get(answer, ()), self._near.get(answer, ())
            taxa = {*long.taxa.get(answer, ()), *short.taxa.get(answer, ())}
            answers.append(answer)
            values += finder.features(source, answer, own)
            values += short.answers[answer][: len(EXACT)] if abbreviated else _NOT_ABBREVIATED
            values += (
                *(own, abbreviated, long.exact, fit, term.defined, bool(term.short)),
                *[answer in each for each in hinted],
                log1p(len(named) - (long.key in named)),
                self._stems.get(self._stem(answer), 0) > bool(named),
                sum([species.get(taxon, 0) if taxon else 1 for taxon in facts.taxa]) if species else 0,
                sum([species.get(taxon, 0) for taxon in taxa]),
                log1p(len(near) - (long.key in near)),
                *[len((more := each - said) & self._text) / (len(more) + 0.5) for each in facts.starts],
            )
        return Question(answers, np.fromiter(values, np.float32, len(values)).reshape(-1, len(FEATURES)))

    def _hints(self, term: Term, long: Candidates) -> list[list[Candidates]]:
        """The document's other names that may mean the same, of three kinds."""
        paired = [] if long.exact else [other.text for other in self._paired.get(term, [])[:_WIDER]]
        hints = [
            [found for found in map(self.finder.find, texts) if found.exact and found.answers] if texts else []
            for texts in (self._wider(long.key), paired, self._abbreviated(term))
        ]
        name = self.finder.vocabulary.name
        hints[1] = [each for each in hints[1] if not name(next(iter(each.answers))[0]).endswith("s")]  # a class
        return hints

    def _fit(self, key: str, answer: Answer) -> float:
        return max(dice(key, name) for name in self.finder.vocabulary.spellings(answer[0], 60) or [""])

    def _wider(self, key: str) -> list[str]:
        """The document's other names that have all of these words: `dystrophy` may be its `myotonic dystrophy`."""
        words = set(key.split())
        others = self._with_word.get(max(key.split(), key=len, default=""), [])[: 16 * _WIDER]
        return [text for theirs, text in others if words < theirs][:_WIDER]

    def _abbreviated(self, term: Term) -> list[str]:
        """The document's names for which an abbreviation that it never defines may stand."""
        if not re.fullmatch("[A-Z][A-Za-z]{0,3}[A-Z]", term.text):
            return []
        others = self._by_letter.get(term.text[0].lower(), [])[: 16 * _WIDER]
        longer = (text for text in others if len(text) > len(term.text) + 2 and term.text not in text)
        return [text for text in longer if follows(term.text.lower(), text.lower())][:_WIDER]

    def _stem(self, answer: Answer) -> str:
        """Genes of one family start alike."""
        return self.finder.vocabulary.name(answer[0])[:3].upper()
