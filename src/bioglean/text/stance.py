"""Whether a sentence states a relation, denies it, or only hedges, asks or aims at it.

What a noun phrase takes for granted stays stated: "the Y inhibitor X did not help". So does "our results suggest
that", which is how papers state a finding.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from bioglean.document import MODIFIERS, NEGATION, SPECULATION, Entity
from bioglean.text.grammar.clauses import Part, split_parts
from bioglean.text.grammar.cues import Cue, find_cues
from bioglean.text.grammar.lexicon import Reach
from bioglean.text.grammar.phrases import Phrase, descriptions, noun_phrases
from bioglean.text.grammar.terms import NAME, PREPOSITIONS, Terms, vocabulary
from bioglean.text.sentences import Sentence

#: A name that the relation does without.
_EXCLUDED = re.compile(rf".*{NAME}-(?:independent|insensitive|sparing)")
#: To ask for the mechanism of an effect takes the effect for granted.
_GRANTING = vocabulary("mechanism mechanisms basis kinetics mode how why which")
#: In the subject, these bear on the predicate too.
_QUANTIFIERS = vocabulary("no none neither nor few")
#: What opens a clause that may leave its object to the one before.
_PARALLEL = vocabulary(", ; and but whereas while whilst although though however")
#: The most cues of one part that bear on a mention, on each side of it.
_NEAREST = 4


def stance_of(sentence: Sentence) -> "Stance":
    """Models that see the same mentions in a sentence share one."""
    key = Stance, *[(entity.start, entity.end) for entity in sentence.entities]
    if key not in sentence.notes:
        sentence.notes[key] = Stance(sentence)
    return sentence.notes[key]


class Stance:
    """Reading takes time in step with the sentence. After that, each answer takes about constant time.

    Most sentences have no cue and ask nothing, and so are never parsed.
    """

    def __init__(self, sentence: Sentence) -> None:
        self.terms = Terms(sentence)
        self._all_cues, self._question = find_cues(self.terms), _question(self.terms.words)

    def between(self, head: Entity, tail: Entity) -> tuple[str, ...]:
        """The modifiers of a relation between two mentions, whichever comes first."""
        return self.of_starts(head.start, tail.start)

    def of_starts(self, one: int, other: int) -> tuple[str, ...]:
        """The same, for what starts at two offsets."""
        first, second = sorted((self.terms.place(one), self.terms.place(other)))
        found = {NEGATION} if first != second and _EXCLUDED.fullmatch(self.terms[second]) else set()
        if self._all_cues or second >= self._question:
            found.update(self._between(first, second))
        return tuple(each for each in MODIFIERS if each in found) if found else ()

    @cached_property
    def _parts(self) -> list[Part]:
        return split_parts(self.terms, self._all_cues)

    @cached_property
    def _phrases(self) -> list[Phrase]:
        return noun_phrases(self.terms, self._all_cues)

    @cached_property
    def _described(self) -> dict[int, int]:
        return descriptions(self.terms, self._all_cues)

    @cached_property
    def _explained(self) -> dict[Part, int]:
        """Where a part first has a word such as "mechanism"."""
        terms, explained = self.terms, dict[Part, int]()
        for at, word in enumerate(terms.words):
            if word in _GRANTING and terms[at - 1] != "and" and terms[at + 1] != "and":
                explained.setdefault(self._parts[at], at)
        return explained

    @cached_property
    def _cues(self) -> dict[Part, list[Cue]]:
        topical = {part for part, phrase in zip(self._parts, self._phrases, strict=True) if phrase.topic}
        cues = defaultdict(list)
        for cue in self._all_cues:
            part = self._parts[cue.stop - 1]
            if cue.reach in (Reach.link, Reach.onward, Reach.clause) and (part in topical or not cue.weak):
                cues[part].append(cue)
        return cues

    def _between(self, first: int, second: int) -> Iterator[str]:
        phrase = self._phrases[second]
        shared = phrase is self._phrases[first]
        if phrase.doubted is not None and phrase.doubted < second:
            yield SPECULATION
        asked = first >= self._question or (second >= self._question and not shared)
        one_of_them = shared or "other" in self.terms.words[max(second - 2, 0) : second]
        if (one_of_them and phrase.role) or first >= self._described.get(second, second + 1):
            # A title such as "X, an inhibitor of Y?" has nothing else to ask.
            yield from [SPECULATION] * (asked and not self.terms.has_verb)
            return
        early, late = self._outside(first, second), self._outside(second, first)
        granted = shared and phrase.process
        found = set(self._of_process(first, late) if granted else self._of_part(first, late))
        if asked and not (granted and self.terms.has_verb):
            found.add(SPECULATION)
        yield from self._set_apart(early, late, found)

    def _set_apart(self, early: int, late: int, found: set[str]) -> set[str]:
        """The modifiers, corrected for a mention that stands in a phrase such as "but not X"."""
        one, other = self._parts[early], self._parts[late]
        if one is other:
            return found
        if other.apart and other.host:
            denied = any(cue.modifier == NEGATION for cue in self._near(other.host, late))
            return found if denied and other.apart.reach == Reach.contrast else found | {NEGATION}
        if one.apart and one.clause == other.clause:
            return found ^ {NEGATION} if one.apart.reach == Reach.contrast else found | {NEGATION}
        return found

    def _outside(self, place: int, other: int) -> int:
        """A name in brackets stands where the brackets do, unless they hold the other name or a cue of their own."""
        part = self._parts[place]
        if part.bracket and part is not self._parts[other] and part not in self._cues:
            return max(part.start - 1, 0)
        return place

    def _near(self, part: Part, place: int) -> list[Cue]:
        cues = self._cues.get(part, [])
        at = bisect_left(cues, place, key=lambda cue: cue.start)
        return cues[max(at - _NEAREST, 0) : at + _NEAREST]

    def _of_process(self, first: int, second: int) -> Iterator[str]:
        """A phrase such as "inhibition of Y by X" is in question only where it is the very thing denied or asked."""
        part, phrase = self._parts[second], self._phrases[second]
        if phrase.topic and not first < phrase.hinge < second:
            return
        for cue in self._near(part, second):
            if cue.outright or (phrase.topic and cue.modifier == SPECULATION and not self._is_explained(part, first)):
                follows = cue.reach == Reach.onward and phrase.start <= cue.stop <= first
                if follows or (cue.reach == Reach.clause and phrase.start <= part.start + 1):
                    yield cue.modifier

    def _is_explained(self, part: Part, first: int) -> bool:
        return self._explained.get(part, first) < first

    def _of_part(self, first: int, second: int) -> Iterator[str]:
        """A relation is expressed in the part that has its second mention."""
        part = self._parts[second]
        if part.frame:
            yield part.frame.modifier
        for cue in self._near(part, second):
            wide = cue.reach != Reach.link and not (cue.modifier == SPECULATION and self._is_explained(part, first))
            if cue.start < second:
                holds = (wide or first < cue.start) and not self._is_spent(cue, part, second)
            elif first >= part.clause and cue.reach == Reach.clause:
                holds = wide
            else:
                holds = cue.modifier == NEGATION and self._is_outside(first, second, cue) and self._is_last(cue)
            if holds:
                yield cue.modifier

    def _is_spent(self, cue: Cue, part: Part, second: int) -> bool:
        """A cue within the subject says nothing of the predicate: "X, inactive at A, inhibits B"."""
        within = part.verb is not None and self.terms.after(cue.stop - 1) < part.verb < second
        return within and self.terms[cue.start] not in _QUANTIFIERS

    def _is_outside(self, first: int, second: int, cue: Cue) -> bool:
        """Whether the first mention is no part of the subject that has the second: "After X, Y did not change"."""
        part, terms = self._parts[second], self.terms
        if first < part.start:
            return part.clause == part.start and terms[part.start] in _PARALLEL
        if part.verb is not None and first < part.verb < second:
            return cue.start - second < 3 and terms[cue.start].startswith("un")  # "X left Y unchanged"
        opening = self._phrases[first].start
        return opening <= part.start + 1 and terms[opening] in PREPOSITIONS and "," in terms.words[first : first + 4]

    def _is_last(self, cue: Cue) -> bool:
        """Whether a denied predicate has no object of its own: "whereas Y had no effect"."""
        for at in range(cue.stop, cue.stop + 6):
            if NAME in self.terms[at] or self.terms[at] in ("on", "by", "the", "a", "to", "with"):
                return False
            if self.terms[at] in (".", ",", ";", "(", "in", "at"):
                return True
        return False


def _question(words: list[str]) -> int:
    """Where a question starts, or else the end. "How" and "why" take the answer to be yes."""
    if "?" not in words[-2:]:
        return len(words)
    start = max((at + 1 for at, word in enumerate(words[:-2]) if word in (":", ";", "—")), default=0)
    return len(words) if words[start] in ("how", "why") else start
