"""Noun phrases that take a relation for granted: "the Y inhibitor X", "X-induced Y", "inhibition of Y by X"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from bioglean.text.grammar.cues import Cue
from bioglean.text.grammar.lexicon import ROLE, TOPIC, Reach
from bioglean.text.grammar.terms import AUXILIARIES, NAME, PREPOSITIONS, Terms, is_past, vocabulary

_TOPIC = re.compile(TOPIC)
_ROLE = re.compile(rf"{ROLE}|.+-(?:selective|specific|preferring|sensitive|\w+ing)|selective|affinity")
_AGENTS = vocabulary("agent agents drug drugs enzyme enzymes compound compounds")
_COMPOUND = re.compile(rf"(?:.*{NAME})?-(?:(?!treated|exposed|fed)\w+ed|dependent|driven|bound)")
_PROCESS = re.compile(
    r".*(?:inhibition|activation|induction|regulation|stimulation|suppression|[ly]lation|idation|agonism|synthesis)|"
    r"block(?:ade)?|metabolism|conversion|hydrolysis|formation|production|uptake|efflux|transport|binding|reduction"
)
_DIRECTIONS = vocabulary("inhibitory stimulatory suppressive protective antagonistic agonistic inductive")
_MEANS = vocabulary("blocking inhibiting activating stimulating antagonizing targeting")
_CHANGES = vocabulary("increase increases decrease decreases reduction reductions rise elevation fall changes")
_ENDS = vocabulary("; : ? be been but that which who whereas while although because when we")
_DESCRIBING = {("responsible", "for"), ("involved", "in"), ("known", "to"), ("shown", "to"), ("reported", "to")}
_OPENING = {",", *(first for first, _ in _DESCRIBING)}


@dataclass(slots=True)
class Phrase:
    start: int
    #: Whether it names a role (an inhibitor), a process (inhibition), or a topic (an effect).
    role: bool = False
    process: bool = False
    topic: bool = False
    #: Where the "on" of "the inhibitory effect of X on Y" stands in it, and where a word such as "putative".
    hinge: int = -1
    doubted: int | None = None


def noun_phrases(terms: Terms, cues: Sequence[Cue]) -> list[Phrase]:
    """For each term, its phrase. Lists, brackets and appositions are part of one."""
    doubts = {cue.start for cue in cues if cue.reach == Reach.noun}
    edges = {cue.stop for cue in cues if cue.reach != Reach.noun}
    phrase, phrases, paired = Phrase(0), [], False
    for at, word in enumerate(terms.words):
        if terms.verbs[at] or at in edges or (paired and word == "and") or _ends(terms, at, phrase):
            phrase, paired = Phrase(at), word == "between"
        if at in doubts:
            phrase.doubted = at
        if phrase.topic and (word == "on" or (word == "with" and not _PROCESS.fullmatch(terms[at - 1]))):
            phrase.hinge = at
        role, topic, compound, process = _kinds(word)
        phrase.role |= role or (word in _AGENTS and terms[at - 1].endswith("ing"))
        phrase.process |= compound or (process and _is_process(terms, at))
        phrase.topic |= topic
        phrases.append(phrase)
    return phrases


def descriptions(terms: Terms, cues: Sequence[Cue]) -> dict[int, int]:
    """For each term of an aside such as "X, a cause of Y,", where the words that it describes start."""
    starts = {cue.start for cue in cues if cue.reach != Reach.noun}
    described: dict[int, int] = {}
    head, anchor, aside = 0, 0, list[int]()
    for at, word in enumerate([*terms.words, "."]):
        verb = at < len(terms.words) and terms.verbs[at]
        closes = aside and word in (",", ".") and terms.depths[at] <= terms.depths[aside[0]]
        if closes or verb or at in starts or word in _ENDS:
            described |= dict.fromkeys(aside, anchor) if not verb else {}
            aside = []
        if aside:
            aside.append(at)
        elif word in _OPENING and _describes(terms, at):
            anchor, aside = head, [at]
        if verb or ((word in PREPOSITIONS or word in (",", "and")) and not terms.depths[at]):
            head = at
    return described


def _describes(terms: Terms, at: int) -> bool:
    last = terms[terms.before(at)]
    apposed = terms[at] == "," and terms[at + 1] in ("a", "an", "the", "one", "another")
    return (apposed or (terms[at], terms[at + 1]) in _DESCRIBING) and (last.endswith(NAME) or last == ")")


@lru_cache(1 << 13)
def _kinds(word: str) -> tuple[bool, bool, bool, bool]:
    """Whether it names a role, a topic, or a process as "X-induced" does, and whether it may with the next word."""
    process = is_past(word) or word in _DIRECTIONS or word in _MEANS or _PROCESS.fullmatch(word)
    return bool(_ROLE.fullmatch(word)), bool(_TOPIC.fullmatch(word)), bool(_COMPOUND.fullmatch(word)), bool(process)


def _is_process(terms: Terms, at: int) -> bool:
    word, following = terms[at], terms[at + 1]
    if is_past(word) and following == "by":  # "the Y caused by X", but not "Y is caused by X"
        return terms[terms.before(at)] not in AUXILIARIES | {"be", "been"}
    if word in _DIRECTIONS:
        return bool(_TOPIC.fullmatch(following))
    if word in _MEANS:
        return NAME in following
    return following in ("of", "by", "with") and bool(_PROCESS.fullmatch(word))


def _ends(terms: Terms, at: int, phrase: Phrase) -> bool:
    word = terms[at]
    if word not in PREPOSITIONS:
        return word in _ENDS or (word in ("a", "an") and terms[terms.before(at)] == NAME)
    return word != "of" and not _is_inside(terms, at, phrase)


def _is_inside(terms: Terms, at: int, phrase: Phrase) -> bool:
    """Whether a phrase goes on past a preposition."""
    word, last = terms[at], terms[at - 1]
    after_role, *_ = _kinds(last)
    inside = {
        "as": last in ("such", "known"),
        "for": phrase.doubted is not None or after_role,
        "at": after_role,
        "in": phrase.doubted is not None or (phrase.process and last in _CHANGES),
        "on": phrase.process and phrase.topic,
        "with": phrase.process or "affinity" in terms.words[at : at + 4],
    }
    return inside.get(word, phrase.process and word in ("by", "to", "into", "from", "via"))
