"""A document as `concepts` reads it: passages of about an abstract's size, with their concepts and candidate pairs."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from bioglean.document import Document, Entity, Part
from bioglean.errors import LimitError
from bioglean.formats.ids import canonical, current
from bioglean.text.sentences import Sentence, split_sentences
from bioglean.text.windows import overlapping

#: A longer sentence is read as several lines, which overlap.
SLOTS = 120
#: A longer section is read as several passages, which share a line.
LINES, MENTIONS = 32, 200
#: Only mentions with many ids each can bring a passage to this. The work grows with the square.
MOST_MENTIONS = 500


class Line(NamedTuple):
    """A sentence, with a slot for each mention and each other word."""

    sentence: Sentence
    #: Each slot's word. A mention's is empty.
    words: list[str]
    named: list[tuple[int, Entity]]
    title: bool


class Mention(NamedTuple):
    """An entity with several ids is a mention of each."""

    entity: Entity
    concept: int
    slot: int
    line: int


@dataclass(frozen=True)
class Passage:
    #: Its document's place in a list.
    document: int
    lines: Sequence[Line]
    mentions: list[Mention]
    #: Each concept's canonical id, and the place of its entity type among the model's.
    ids: list[str]
    kinds: np.ndarray  # (C,)
    #: Places among the concepts. The earlier type comes first, or else the one that is mentioned more.
    pairs: np.ndarray  # (P, 2)
    #: Two mentions of one line, in text order, and the place of their concepts' pair.
    links: np.ndarray  # (L, 3)


def ids_of(entity: Entity) -> dict[str, str]:
    """Each of its ids in canonical form, and as it has them."""
    return {name: ref for ref in entity.refs if (name := _name(entity.type, ref))}


@lru_cache(1 << 10)
def _name(type: str, ref: str) -> str | None:
    return (name := canonical(type, ref)) and current(name)


@dataclass(frozen=True)
class Schema:
    #: All the model's entity types.
    kinds: Sequence[str]
    #: Those that are related, each pair in sorted order. Mentions of any other are read as words.
    types: Collection[tuple[str, str]]

    def passages(self, document: Document, place: int = 0) -> Iterator[Passage]:
        """Those that have a candidate pair."""
        for section in self.sections(document):
            yield from filter(None, (self.passage(lines, place) for lines in _windows(section)))

    def sections(self, document: Document) -> Iterator[list[Line]]:
        """The title goes with the abstract. A heading or another part starts a section, as does a caption or cell."""
        kinds = {name for pair in self.types for name in pair}
        parts = sorted(document.sections, key=lambda section: section.start)
        starts, numbers, before = [0], [0], Part.abstract.value
        for section in parts:
            part = Part.abstract.value if section.part in (None, Part.title) else section.part
            starts.append(section.start)
            heading = part != Part.abstract and (section.type == "heading" or section.type.startswith("title"))
            numbers.append(numbers[-1] + (part != before or heading or part in (Part.caption, Part.table)))
            before = part
        titles = [False, *(Part.title in (section.part, section.type) for section in parts)]
        known = document.changed(entities=tuple(entity for entity in document.entities if entity.type in kinds))
        placed = [(bisect_right(starts, sentence.start) - 1, sentence) for sentence in split_sentences(known)]
        for _, own in groupby(placed, lambda each: numbers[each[0]]):
            yield [line for at, sentence in own for line in _lines(sentence, titles[at])]

    def passage(self, lines: Sequence[Line], place: int = 0) -> Passage | None:
        concepts, types, mentions, start = dict[str, int](), list[str](), list[Mention](), 0
        for at, line in enumerate(lines):
            for slot, entity in line.named:
                for name in ids_of(entity):
                    if name not in concepts:
                        concepts[name] = len(types)
                        types.append(entity.type)
                    mentions.append(Mention(entity, concepts[name], start + slot, at))
            start += len(line.words)
        if len(mentions) > MOST_MENTIONS:
            raise LimitError(f"a sentence's mentions have {len(mentions)} ids, and the most is {MOST_MENTIONS}")
        kinds, counts = list(map(self.kinds.index, types)), Counter([mention.concept for mention in mentions])
        ranked = sorted(concepts.values(), key=lambda concept: (kinds[concept], -counts[concept]))
        if not (pairs := sorted([(a, b) for a, b in combinations(ranked, 2) if (types[a], types[b]) in self.types])):
            return None
        return Passage(
            place, lines, mentions, list(concepts), np.array(kinds), np.array(pairs), _links(mentions, pairs)
        )


def _links(mentions: Sequence[Mention], pairs: Sequence[tuple[int, int]]) -> np.ndarray:
    numbers, links = {pair: at for at, pair in enumerate(pairs)}, list[int]()
    for first, (_, one, slot, line) in enumerate(mentions):
        for second in range(first + 1, len(mentions)):
            _, other, later, own = mentions[second]
            if own != line:
                break
            if slot < later and (pair := numbers.get((one, other), numbers.get((other, one)))) is not None:
                links += first, second, pair
    return np.array(links, np.int64).reshape(-1, 3)


def _lines(sentence: Sentence, title: bool) -> list[Line]:
    covers = [(sentence.cover(entity.start, entity.end), entity) for entity in sentence.entities]
    words, named, done = list[str](), list[tuple[int, Entity]](), 0
    for (first, stop), entity in sorted(covers, key=itemgetter(0)):
        words += sentence.words[done:first]
        named.append((len(words), entity))
        words.append("")
        done = max(done, first, stop)
    words += sentence.words[done:]
    if len(words) <= SLOTS:
        return [Line(sentence, words, named, title)]
    mentions = dict(named)
    return [
        Line(
            sentence,
            words[own.start : own.stop],
            [(at - own.start, mentions[at]) for at in own if at in mentions],
            title,
        )
        for own, _ in overlapping(len(words), SLOTS, 15)
    ]


def _windows(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    sizes = [sum([len(entity.refs) for _, entity in line.named]) for line in lines]
    start = 0
    for end in range(1, len(lines)):
        if end - start == LINES or sum(sizes[start : end + 1]) > MENTIONS:
            yield lines[start:end]
            start = end - 1 if sizes[end - 1] + sizes[end] <= MENTIONS else end
    yield lines[start:]
