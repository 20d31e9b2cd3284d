"""A sentence as terms: words in lower case, with each compound made one, and each name made `NAME`."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from bioglean.text.sentences import Sentence, token_at

NAME = "§"
_LINKS = frozenset("-–/'’")
_DENIED = re.compile("effect|influence|association|correlation|evidence|role|significant|change|longer", re.IGNORECASE)
_BRACKETS = {"(": ")", "[": "]"}
_SHORTENED = re.compile(r"n['’]t$")


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


MODALS = vocabulary("can cannot could may might must shall should will would do does did")
AUXILIARIES = MODALS | vocabulary("am is are was were has have had")
DETERMINERS = vocabulary("a an the this these those its their our his her no any each both such some other")
PREPOSITIONS = vocabulary(
    "of in on at by to for from with without within into onto upon via through after before during against between "
    "among across under over toward towards than as versus vs following using"
)
CONJUNCTIONS = vocabulary("and or nor and/or")
_ADVERBS = vocabulary("also not never then thus thereby therefore further still even often rather instead neither all")
_NO_ADVERBS = vocabulary("family subfamily superfamily assembly supply anomaly early")
#: Verbs whose present tense no ending gives away.
_VERBS = vocabulary(
    "abolish accept acquire act affect allow alter appear arrest augment become bind block boost bring carry cause "
    "change cleave compete confer confirm contain contribute control convert cure dampen decrease degrade delay "
    "demonstrate depend deplete depress differ diminish displace display disrupt dock drive elicit enable encode "
    "engage enhance evoke exceed exert exhibit exist express fail find follow form give halt heal help hold hydrolyse "
    "hydrolyze impair imply improve include increase induce influence inhibit interact interfere involve keep kill "
    "lack lead lessen lose lower make mimic obtain occupy occur offer oppose play possess precede predict predispose "
    "prevent produce prolong promote protect prove provide raise react recruit reduce relieve remain represent "
    "repress require rescue restore result retain reveal reverse seem serve share show slow strengthen suggest "
    "support suppress take target transport treat trigger undergo weaken worsen"
)
#: As in antagonize, modulate and modify. Sulfate, acetate, phosphate and substrate do not match.
_VERB_ENDING = re.compile(r"(?:[iy]z|lys|(?:ol|on|id|it)is|(?:[cgiuv]|[uy]l|[aei]n|er|[il]t)at)es?$|if(?:y|ies)$")
_ALSO_NOUNS = vocabulary("increase decrease change control form target transport influence block arrest delay support")
_NOUNS = vocabulary("state states candidate candidates intermediate intermediates size sizes isolates conjugates")
_PAST = vocabulary("found shown led left bound became gave took made underwent drove rose fell")
_NO_PAST = vocabulary("red bed need speed feed seed hundred marked related detailed named termed called designated")
#: Past tenses that a preposition follows. After most, it shows a participle: "cells treated with".
_INTRANSITIVE = vocabulary(
    "resulted led failed appeared seemed acted interacted contributed occurred remained served correlated competed "
    "increased decreased differed"
)


class Terms:
    def __init__(self, sentence: Sentence) -> None:
        edges = [0] * (len(sentence.words) + 1)
        for entity in sentence.entities:
            first, stop = sentence.cover(entity.start, entity.end)
            edges[first] += 1
            edges[stop] -= 1
        pieces: list[str] = []  # of the terms, with a line break before each term
        #: For each token, its term.
        self._places: list[int] = []
        joined, inside, last, place = sentence.joined or (False,) * len(sentence.words), 0, "", -1
        for word, edge, attached in zip(_lowered(sentence.words), edges, joined, strict=False):
            depth = inside + edge
            if not (depth and inside and (attached or not edge)):
                piece = NAME if depth else word
                if not (attached and last and _binds(last) and _binds(piece)):
                    pieces.append("\n")
                    place += 1
                pieces.append(last := piece)
            self._places.append(place)
            inside = depth
        self.words, self._tokens = "".join(pieces).replace("–", "-").split("\n")[1:], sentence.tokens

    @cached_property
    def verbs(self) -> list[bool]:
        """For each term, whether it is a finite verb."""
        return [_is_verb(word) and self._is_finite(at) for at, word in enumerate(self.words)]

    @cached_property
    def has_verb(self) -> bool:
        return any(self.verbs)

    @cached_property
    def depths(self) -> list[int]:
        """For each term, how many brackets it is in, its own included. One that lacks its other half is none."""
        steps, opened = [0] * (len(self.words) + 1), []
        for at, word in enumerate(self.words):
            if word in _BRACKETS:
                opened.append(at)
            elif opened and word == _BRACKETS[self.words[opened[-1]]]:
                steps[opened.pop()] += 1
                steps[at + 1] -= 1
        return list(accumulate(steps))

    def place(self, start: int) -> int:
        """The term at which a stretch of the text starts."""
        return self._places[min(token_at(self._tokens, start), len(self._places) - 1)]

    def __getitem__(self, at: int) -> str:
        """Beyond either end there is a stop."""
        return self.words[at] if 0 <= at < len(self.words) else "."

    def before(self, at: int) -> int:
        """The place of the term before, passing over a few adverbs."""
        return self._past_adverbs(at, -1)

    def after(self, at: int) -> int:
        return self._past_adverbs(at, 1)

    def _past_adverbs(self, at: int, step: int) -> int:
        place, furthest = at + step, at + 5 * step
        while place != furthest and is_adverb(self[place]):
            place += step
        return place

    def _is_finite(self, at: int) -> bool:
        """Whether a verb seems to have a subject: "X increased", but not "an increased" or "Y increased by X"."""
        word = self[at]
        if word in AUXILIARIES or _SHORTENED.search(word):
            return self[self.before(at)] not in MODALS and self[at - 1] != "to"
        before, after = self[self.before(at)], self[self.after(at)]
        if before in PREPOSITIONS or before in AUXILIARIES or before in ("be", "been", "being", "."):
            return False
        if before in DETERMINERS and before not in ("this", "both", "each"):
            return False
        if is_past(word):
            complete = after not in PREPOSITIONS or (word in _INTRANSITIVE and after != "by")
            return complete or before in ("and", "but", "we", "it")
        noun = after in ("of", ",", ".", ")") or after in AUXILIARIES or after in CONJUNCTIONS or is_past(before)
        return not noun and (after not in PREPOSITIONS or word.removesuffix("s") not in _ALSO_NOUNS)


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _NO_ADVERBS)


@lru_cache(1 << 13)
def is_past(word: str) -> bool:
    word = _unprefixed(word)
    return word in _PAST or (word.endswith("ed") and word not in _NO_PAST and word.isalpha())


@lru_cache(1 << 13)
def _is_verb(word: str) -> bool:
    return word in AUXILIARIES or bool(_SHORTENED.search(word)) or is_past(word) or _is_present(word)


def _is_present(word: str) -> bool:
    word = _unprefixed(word)
    known = word in _VERBS or (word.endswith("s") and (word[:-1] in _VERBS or word.removesuffix("es") in _VERBS))
    return known or (word.isalpha() and word not in _NOUNS and bool(_VERB_ENDING.search(word)))


def _unprefixed(word: str) -> str:
    prefix, _, rest = word.partition("-")
    return rest if rest and prefix in ("up", "down", "co", "re", "over", "de") else word


def _lowered(words: Sequence[str]) -> list[str]:
    """NO is nitric oxide, unless a title in capitals has it before a word such as EFFECT."""
    lowered = list(map(str.lower, words))
    for at, word in enumerate(words if "NO" in words else ()):
        if word == "NO" and (
            not _DENIED.fullmatch("".join(words[at + 1 : at + 2])) or words[at - 1].lower() in DETERMINERS
        ):
            lowered[at] = word
    return lowered


def _binds(piece: str) -> bool:
    """Whether a token can be of one compound with another, if there is no space between them."""
    return piece in _LINKS or piece == NAME or piece[0].isalnum()
