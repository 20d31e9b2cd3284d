"""The parts of a sentence: its clauses, their several predicates, and the phrases that stand apart from them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from bioglean.text.grammar.cues import Cue
from bioglean.text.grammar.lexicon import Reach
from bioglean.text.grammar.terms import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    MODALS,
    PREPOSITIONS,
    Terms,
    is_adverb,
    is_past,
    vocabulary,
)

_STOPS = vocabulary("; : ? —")
_SUBORDINATE = vocabulary("whereas while whilst although though because since when unless despite how why")
_RELATIVE = vocabulary("which who whom whose where whereby wherein")
_LINKING = vocabulary("but yet thereby using")
_REPORTING = vocabulary("found find observed showed show demonstrated demonstrate report identified discovered")
_GROUNDS = vocabulary("evidence indication proof data support sign signs study studies report reports suggestion")
_NUMBER = re.compile(r"\((?:\d|[a-d]|i+)\)")
_APART = (Reach.phrase, Reach.adjunct, Reach.contrast)
#: The most terms of a list's item, after a comma.
_ITEM = 5


@dataclass(slots=True, eq=False)
class Part:
    start: int
    #: Where its clause starts. Predicates with one subject share that.
    clause: int
    #: The part that it interrupts, if it is a relative clause, a bracket or a phrase set apart.
    host: "Part | None" = None
    #: The cue that sets it apart.
    apart: Cue | None = None
    #: The cue that opens its clause, such as "whether".
    frame: Cue | None = None
    bracket: bool = False
    #: Whether a main clause is still to come, as after "Although".
    fronted: bool = False
    verb: int | None = None
    #: The commas and conjunctions since its last verb.
    joints: list[int] = field(default_factory=list)

    def sibling(self, start: int) -> Self:
        """Another predicate of the same subject."""
        return type(self)(start, self.clause, self.host, frame=self.frame, fronted=self.fronted)


def split_parts(terms: Terms, cues: Sequence[Cue]) -> list[Part]:
    """For each term, its part. A clause is known by its verb: a second verb starts one at the best comma or "and"."""
    return _Splitter(terms, cues).parts


class _Splitter:
    def __init__(self, terms: Terms, cues: Sequence[Cue]) -> None:
        self.terms, self.parts = terms, list[Part]()
        self.cues = {cue.start: cue for cue in cues}
        self.last_cue: Cue | None = None
        self.part = outer = Part(0, 0)
        last, depths, verbs = ".", terms.depths, terms.verbs
        for at, word in enumerate(terms.words):
            if last in (",", "and") and _NUMBER.fullmatch("".join(terms.words[at : at + 3])):
                self.part = self._resumed().sibling(at)
            if depths[at] and not depths[at - 1]:
                outer = self.part
                self.part = Part(at, outer.clause, outer, bracket=True)
            if cue := self.cues.get(at):
                self._open(cue)
            elif not (self.last_cue and at < self.last_cue.stop and self.last_cue.reach in (*_APART, Reach.opened)):
                self._read(at, word)
            if verbs[at] or self._resumes(at):
                self._verb(at)
            elif word == "," or word in CONJUNCTIONS:
                self.part.joints.append(at)
            self.parts.append(self.part)
            if depths[at] and not depths[at + 1]:
                self.part = outer
            last = word

    def _open(self, cue: Cue) -> None:
        at, self.last_cue = cue.start, cue
        if cue.reach in _APART:
            host = self._resumed()
            self.part = Part(at, host.clause, host, cue, fronted=self.terms[at - 1] in (".", ":", ";"))
        elif cue.reach == Reach.opened:
            self.part = Part(at, at, frame=cue, fronted=self.part.verb is None or self.part.fronted)
        elif self.terms[at] == "to" and self.part.verb is None and self.terms[at - 1] in (".", ":", ",", "order"):
            self.part = Part(at, at, fronted=True, verb=at)
        else:
            self._read(at, self.terms[at])

    def _resumes(self, at: int) -> bool:
        """A past tense after an aside is the verb that was awaited: "X, but not Y, bound to"."""
        host = self.part.host
        if host is None or host.verb is not None or not is_past(self.terms[at]):
            return False
        return self.terms[self.terms.before(at)] == "," and self.terms[at + 1] != "by"

    def _resumed(self) -> Part:
        """The part that goes on when a phrase set apart has ended."""
        return self.part.host if self.part.apart and self.part.host else self.part

    def _read(self, at: int, word: str) -> None:
        terms, part = self.terms, self.part
        last, following = terms[at - 1], terms[at + 1]
        if word in _STOPS and not (last.isdigit() and following.isdigit()):
            self.part = Part(at, at)
        elif word in _SUBORDINATE:
            verbless = word == "despite" or following == "of"
            self.part = Part(at, at, fronted=self._resumed().verb is None, verb=at if verbless else None)
        elif word in _RELATIVE or (word == "that" and any(terms.verbs[at : terms.after(at) + 1])):
            self.part = Part(at, at, self._resumed())
        elif word == "that" and following not in PREPOSITIONS and last not in PREPOSITIONS:
            self.part = Part(at, at, frame=self._frame(at))
        elif last in (",", "and") and (word == "we" or (word == "however" and self._is_complete(at))):
            self.part = Part(at, at)
        elif (word in _LINKING and following != "also" and not is_adverb(last)) or self._trails(at, word):
            self.part = Part(at, part.clause, part.host if not part.apart else None, fronted=part.fronted)
        elif part.apart and self._ends_phrase(at, part.apart):
            self.part = self._resumed()

    def _is_complete(self, at: int) -> bool:
        return self.part.verb is not None and self.terms[self.terms.before(at - 1)] not in AUXILIARIES

    def _frame(self, at: int) -> Cue | None:
        """What doubts a clause with "that": the words just before it, or those before the last such clause."""
        if self.terms[at - 1] in CONJUNCTIONS:
            return self.part.frame
        cue = self.last_cue
        if not cue or not cue.outright or cue.start < self.part.start or at - cue.stop > 6:
            return None
        return cue if at == cue.stop or _GROUNDS.intersection(self.terms.words[cue.start : at]) else None

    def _trails(self, at: int, word: str) -> bool:
        """Whether a remark follows the clause here: ", suggesting a role"."""
        if not word.endswith("ing") or word in ("including", "binding", "signaling", "signalling"):
            return False
        part = self._resumed()
        complete = part.verb is not None or part.clause < part.start
        return complete and self.terms[self.terms.before(at)] == ","

    def _ends_phrase(self, at: int, cue: Cue) -> bool:
        word, last = self.terms[at], self.terms[at - 1]
        if word == ",":
            return self.terms[at + 1] not in _RELATIVE and (self.part.fronted or not self._goes_on(at))
        if cue.reach == Reach.contrast:
            return word in PREPOSITIONS and at > cue.stop and last not in ("such", "that", "those")
        continues = at == cue.stop or word in ("of", "as", "to") or is_past(last) or last in ("that", "those", "due")
        return cue.reach != Reach.adjunct and word in PREPOSITIONS and not continues

    def _goes_on(self, comma: int) -> bool:
        """Whether another item of a list follows a comma, or a name in apposition."""
        terms = self.terms
        for at in range(comma + 1, min(comma + _ITEM + 1, len(terms.words))):
            if terms.verbs[at] or terms[at] in PREPOSITIONS:
                return False
            if terms[at] in CONJUNCTIONS or terms[at] in (",", ".", "("):
                return True
        return False

    def _verb(self, at: int) -> None:
        terms, joints = self.terms, self.part.joints
        part = self.part = self._resumed()
        before = terms.before(at)
        if part.verb is None:
            part.verb = at
            if terms[part.start] == "but" and before > part.start:
                part.clause = part.start
        elif terms[before] in CONJUNCTIONS or (terms[before] == "," and not self._awaited(part)):
            if not self._shares_auxiliary(part, at, terms[before]):
                self._restart(part.sibling(before), at)
                if terms[at] in _REPORTING:
                    self.part.frame = None
        elif part.host and self._awaited(part):
            self.part = part.host
            self.part.verb = at
        elif (joint := self._best_joint(joints, part.fronted)) is not None:
            framed = part.frame if terms[joint] != "," and not part.fronted else None
            self._restart(Part(joint, joint, frame=framed), at)
        self.part.joints = []

    @staticmethod
    def _awaited(part: Part) -> bool:
        """Whether the part interrupts a clause that has yet to have its verb."""
        return part.host is not None and part.host.verb is None and not part.bracket

    def _shares_auxiliary(self, part: Part, at: int, joint: str) -> bool:
        """As in "may bind and inhibit", or "was not bound or inhibited"."""
        word, first = self.terms[at], self.terms[part.verb or 0]
        if word in AUXILIARIES:
            return False
        bare = not is_past(word) and (not word.endswith("s") or word.endswith("ss"))
        return joint in ("or", "nor") or (bare and (first in MODALS or is_past(first) or first == "to"))

    def _best_joint(self, joints: Sequence[int], fronted: bool) -> int | None:
        """A main clause follows a fronted one after a comma, best before "the". Any other follows an "and"."""
        terms = self.terms
        commas, ands = ([at for at in joints if terms[at] == word] for word in (",", "and"))
        marked = [at for at in commas if terms[at + 1] in (DETERMINERS if fronted else ("and",))]
        best = marked or (commas if fronted else []) or ands
        return best[-1] if best else None

    def _restart(self, part: Part, verb: int) -> None:
        """The new part takes over the terms since its start."""
        old, part.verb = self.part, verb
        for at in range(part.start, verb):
            own = self.parts[at]
            if own is old or (own.apart and own.start < part.start):
                self.parts[at] = part
            elif own.host is old:
                own.host, own.clause = part, part.clause
        self.part = part
