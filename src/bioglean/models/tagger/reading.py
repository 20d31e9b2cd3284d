"""A document as the tagger reads it: one run of tokens, with what links them across sentences. No PyTorch."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bioglean.document import Document, Span
from bioglean.models.tagger.spelling import LOWER, spellings
from bioglean.text.abbreviations import abbreviations
from bioglean.text.sentences import analysed, split_sentences
from bioglean.text.tokens import words as split_words
from bioglean.text.windows import overlapping

#: A token's flags: it follows the last with no space, opens a sentence, or is at an end of its passage.
JOINED, OPENS, _FIRST, _LAST = 1, 2, 4, 8
_PASSAGE, _MARGIN = 1024, 32  # tokens
_GLUED_VARIANT = re.compile(r"(?<=\w\w)[A-Z]\d{2,4}[A-Z]\Z")  # "BRAFV600E"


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
    flags: list[int]
    uses: list[Use]

    @property
    def to_long(self) -> np.ndarray:
        distances = np.zeros(len(self.words), np.int32)
        for first, last, (_, head) in self.uses:
            distances[first : last + 1] = head - np.arange(first, last + 1)
        return distances

    def feeds(self) -> Iterator[tuple[dict[str, np.ndarray], slice]]:
        """The network's inputs for each passage, and the rows of its output that count.

        In training a passage stands between others. So here it has a full stop on each side, which a lone name needs.
        """
        rows: dict[str, int] = {}
        words = np.array([rows.setdefault(word, len(rows)) for word in [*self.words, "."]])
        stream = Stream(spellings(rows), words, np.array([*self.flags, 0]), np.append(self.to_long, 0))
        stop = len(self.words), len(words)
        for inside, own in passages_of(len(self.words)) if self.words else [(range(0), range(0))]:
            shift = 1 - inside.start
            yield (
                stream.feed(np.array([stop, (inside.start, inside.stop), stop])),
                slice(own.start + shift, own.stop + shift),
            )


def read(document: Document) -> Reading:
    """The document's entities play no part, not even in where sentences and tokens end."""
    document = replace(document if document.analysis else analysed(document), entities=())
    spans: list[Span] = []
    words: list[str] = []
    flags: list[int] = []
    for sentence in split_sentences(document):
        opening = len(flags)
        for (start, end), word, joined in zip(sentence.tokens, sentence.words, sentence.joined, strict=True):
            if word[-1].isupper() and end - start == len(word) and (variant := _GLUED_VARIANT.search(word)):
                spans.append((start, start := start + variant.start()))
                words.append(word[: variant.start()])
                flags.append(JOINED * joined)
                word, joined = variant[0], True
            spans.append((start, end))
            words.append(word)
            flags.append(JOINED * joined)
        flags[opening] |= OPENS
    return Reading(spans, words, flags, list(_uses(abbreviations(document), spans, words)))


def passages_of(length: int) -> Iterator[tuple[range, range]]:
    """The stretches of a document that are read at once, each with the part that it answers for."""
    return overlapping(length, _PASSAGE, _MARGIN)


def positions(passages: np.ndarray) -> np.ndarray:
    """Every position within (passages, 2) starts and ends, in order."""
    sizes = passages[:, 1] - passages[:, 0]
    return np.arange(sizes.sum()) + np.repeat(passages[:, 1] - np.cumsum(sizes), sizes)


def _uses(defined: dict[str, Span], spans: list[Span], words: list[str]) -> Iterator[Use]:
    """In the singular or the plural. Of two abbreviations that start at a token, the longer is used."""
    other_number = {(s.removesuffix("s") if s.endswith("s") else s + "s"): long for s, long in defined.items()}
    longs: dict[tuple[str, ...], Span] = {}
    sizes: dict[str, set[int]] = defaultdict(set)
    for short, (start, end) in ({s: long for s, long in other_number.items() if len(s) > 2} | defined).items():
        first, last = bisect_right(spans, start, key=lambda span: span[1]), bisect_left(spans, (end, 0)) - 1
        if first <= last:
            longs[tokens := tuple(split_words(short))] = first, last
            sizes[tokens[0]].add(len(tokens))
    done = 0
    for at in (at for at, word in enumerate(words) if word in sizes):
        for size in sorted(sizes[words[at]], reverse=True):
            if done <= at <= len(words) - size and (long := longs.get(tuple(words[at : at + size]))):
                yield Use(at, at + size - 1, long)
                done = at + size
