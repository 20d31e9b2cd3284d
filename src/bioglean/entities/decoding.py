"""From the logits of a document's spans to its candidate mentions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from bioglean.entities.layout import Layout, possible

_LEAST = 0.05  # the probability that some occurrence of a name must reach
_OTHERS = 0.6  # the weight of the name's mean over the document, against the span's own probability


class Candidate(NamedTuple):
    #: The document's place in its list.
    document: int
    start: int
    end: int
    type: int
    logit: float


def candidates(layouts: Sequence[Layout], logits: Sequence[np.ndarray]) -> Iterator[Candidate]:
    """Those of one type never overlap. A name tends to be tagged everywhere in its document, or nowhere."""
    for _, group in groupby(zip(layouts, logits, strict=True), lambda pair: pair[0].document):
        sentences, own = zip(*group, strict=True)
        chances = [(0.5 + 0.5 * np.tanh(each / 2)) * possible(len(each))[..., None] for each in own]
        yield from _apart(list(_pooled(sentences, chances)))


def _pooled(layouts: Sequence[Layout], chances: Sequence[np.ndarray]) -> Iterator[Candidate]:
    names: dict[str, set[tuple[tuple[str, ...], int]]] = defaultdict(set)  # with their types, by their first words
    for layout, own in zip(layouts, chances, strict=True):
        for first, more, kind in np.argwhere(own >= _LEAST).tolist():
            names[layout.sentence.words[first]].add((layout.sentence.words[first : first + more + 1], kind))
    lengths = {word: {(len(name), kind) for name, kind in named} for word, named in names.items()}
    found = defaultdict(list)
    for layout, own in zip(layouts, chances, strict=True):
        words, tokens = layout.sentence.words, layout.sentence.tokens
        for first, word in enumerate(words):
            for length, kind in lengths.get(word, ()):
                if len(name := words[first : first + length]) == length and (name, kind) in names[word]:
                    span = tokens[first][0], tokens[first + length - 1][1]
                    found[name, kind].append((span, float(own[first, length - 1, kind])))
    for (_, kind), places in found.items():
        mean = sum(chance for _, chance in places) / len(places)
        for span, chance in places:
            pooled = min(max((1 - _OTHERS) * chance + _OTHERS * mean, 1e-6), 1 - 1e-6)
            yield Candidate(layouts[0].document, *span, kind, float(np.log(pooled / (1 - pooled))))


def _apart(found: list[Candidate]) -> list[Candidate]:
    """The likeliest of those that overlap, in text order."""
    kept, taken = [], set[tuple[int, int]]()
    for candidate in sorted(found, key=lambda each: (-each.logit, each)):
        if taken.isdisjoint(characters := [(at, candidate.type) for at in range(candidate.start, candidate.end)]):
            taken.update(characters)
            kept.append(candidate)
    return sorted(kept)
