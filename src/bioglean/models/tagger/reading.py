"""A document as the tagger reads it: one run of tokens, with what links them across sentences. No PyTorch."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from bioglean.document import Document, Span
from bioglean.models.tagger.spelling import LOWER, spellings
from bioglean.text.abbreviations import abbreviations
from bioglean.text.sentences import Sentence, analysed, split_sentences, token_at
from bioglean.text.tokens import words as split_words
from bioglean.text.windows import overlapping

#: A token's flags: it follows the last with no space, opens a sentence, or is at an end of its passage.
JOINED, OPENS, _FIRST, _LAST = 1, 2, 4, 8
_PASSAGE, _MARGIN = 1024, 32  # tokens
_GLUED_VARIANT = re.compile(r"[A-Z](?<=\w\w.)\d{2,4}[A-Z]$", re.MULTILINE)  # "BRAFV600E"


class Use(NamedTuple):
    """The first and last token of an abbreviation where it is used, and those of its long form."""

    first: int
    last: int
    long: Span


class Stream(NamedTuple):
    """T tokens, of one document or many."""

    spellings: np.ndarray  # (distinct words, hashes)
    words: np.ndarray  # (T,) rows of `spellings`
    flags: np.ndarray  # (T,)
    to_long: np.ndarray  # (T,) in an abbreviation, the distance to its long form's last token; else 0

    def feed(self, passages: np.ndarray) -> dict[str, np.ndarray]:
        """The network's inputs for (passages, 2) starts and ends. Tokens see nothing of another passage."""
        taken, sizes = positions(passages), passages[:, 1] - passages[:, 0]
        passage, ends = np.repeat(np.arange(len(sizes)), sizes), np.cumsum(sizes)
        distinct, words = np.unique(self.words[taken], return_inverse=True)
        spelt, flags = self.spellings[distinct].astype(np.int64), self.flags[taken].astype(np.int64)
        flags[ends - sizes] |= _FIRST | OPENS
        flags[ends - sizes] &= ~JOINED
        flags[ends - 1] |= _LAST
        _, same = np.unique((passage << 32) + spelt[words, LOWER], return_inverse=True)
        wanted = taken + self.to_long[taken]
        within = (passages[passage, 0] <= wanted) & (wanted < passages[passage, 1])
        to_long = ((wanted - taken) * within).astype(np.int64)
        return {"spelt": spelt, "words": words, "flags": flags, "passage": passage, "same": same, "to_long": to_long}


class Reading(NamedTuple):
    spans: list[Span]
    words: list[str]
    flags: np.ndarray
    uses: list[Use]

    @property
    def to_long(self) -> np.ndarray:
        distances = np.zeros(len(self.words), np.int32)
        for first, last, (_, head) in self.uses:
            distances[first : last + 1] = range(head - first, head - last - 1, -1)
        return distances

    def is_glued_variant(self, at: int) -> bool:
        if not (at and self.flags[at] & JOINED):
            return False
        variant = _GLUED_VARIANT.search(self.words[at - 1] + self.words[at])
        return bool(variant and variant[0] == self.words[at])

    def feeds(self) -> Iterator[tuple[dict[str, np.ndarray], slice]]:
        """The network's inputs for each passage, and the rows of its output that count.

        In training a passage stands between others. So here it has a full stop on each side, which a lone name needs.
        A text with no words is fed as a full stop, of which nothing counts.
        """
        rows = dict(zip(dict.fromkeys(text := [*self.words, "."]), count(), strict=False))
        words = np.fromiter(map(rows.__getitem__, text), np.int64, len(text))
        stream = Stream(spellings(rows), words, np.append(self.flags, 0), np.append(self.to_long, 0))
        stop = len(self.words), len(words)
        for inside, own in passages_of(len(self.words)) if self.words else [(range(1), range(0))]:
            shift = 1 - inside.start
            yield (
                stream.feed(np.array([stop, (inside.start, inside.stop), stop])),
                slice(own.start + shift, own.stop + shift),
            )


def read(document: Document) -> Reading:
    """The document's entities play no part, not even in where sentences and tokens end."""
    document = (document if document.analysis else analysed(document)).changed(entities=())
    spans: list[Span] = []
    words: list[str] = []
    flags: list[int] = []
    for sentence in split_sentences(document):
        tokens = sentence.tokens, sentence.words, sentence.joined
        if _GLUED_VARIANT.search("\n".join(sentence.words)):
            tokens = tuple(zip(*_unglued(sentence), strict=True))  # type: ignore[assignment]
        spans += tokens[0]
        words += tokens[1]
        flags += [OPENS | tokens[2][0], *tokens[2][1:]]  # a true one is JOINED
    return Reading(
        spans, words, np.frombuffer(bytes(flags), np.uint8), list(_uses(abbreviations(document), spans, words))
    )


def passages_of(length: int) -> Iterator[tuple[range, range]]:
    """The stretches of a document that are read at once, each with the part that it answers for."""
    return overlapping(length, _PASSAGE, _MARGIN)


def positions(passages: np.ndarray) -> np.ndarray:
    """Every position within (passages, 2) starts and ends, in order."""
    sizes = passages[:, 1] - passages[:, 0]
    return np.arange(sizes.sum()) + np.repeat(passages[:, 1] - np.cumsum(sizes), sizes)


def _unglued(sentence: Sentence) -> Iterator[tuple[Span, str, bool]]:
    """Its tokens, with each variant parted from its gene."""
    for (start, end), word, joined in zip(sentence.tokens, sentence.words, sentence.joined, strict=True):
        if end - start == len(word) and (variant := _GLUED_VARIANT.search(word)):
            yield (start, start + variant.start()), word[: variant.start()], joined
            yield (start + variant.start(), end), variant[0], True
        else:
            yield (start, end), word, joined


def _uses(defined: dict[str, Span], spans: list[Span], words: list[str]) -> Iterator[Use]:
    """In the singular or the plural. Of two abbreviations that start at a token, the longer is used."""
    other_number = {(s.removesuffix("s") if s.endswith("s") else s + "s"): long for s, long in defined.items()}
    longs: dict[tuple[str, ...], Span] = {}
    sizes: dict[str, set[int]] = defaultdict(set)
    for short, (start, end) in ({s: long for s, long in other_number.items() if len(s) > 2} | defined).items():
        first, last = token_at(spans, start), bisect_left(spans, (end, 0)) - 1
        if first <= last:
            longs[tokens := tuple(split_words(short))] = first, last
            sizes[tokens[0]].add(len(tokens))
    done = 0
    for at in compress(count(), map(sizes.__contains__, words)):
        for size in sorted(sizes[words[at]], reverse=True):
            if done <= at <= len(words) - size and (long := longs.get(tuple(words[at : at + size]))):
                yield Use(at, at + size - 1, long)
                done = at + size
