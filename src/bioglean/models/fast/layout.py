"""A sentence as `fast` reads it: a slot for each mention and each other word, and all its pairs as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bioglean.document import Document, Entity
from bioglean.models.relations.candidates import Schema
from bioglean.neural.slots.vocabulary import Bag, Slots, Vocabulary
from bioglean.text.reach import MOST_MENTIONS, near_pairs
from bioglean.text.sentences import Sentence, split_sentences

#: The most slots that a pair reads after the encoder: half around each of its mentions.
VIEW = 48
#: This bounds the memory.
PAIRS_AT_ONCE = 1000


class Layout(NamedTuple):
    #: The document's place in its list, since ids may repeat.
    document: int
    mentions: list[Entity]
    slots: Slots
    at: np.ndarray  # (M,): each mention's slot
    pairs: np.ndarray  # (P, 2): the head and the tail, as places among the mentions


class Views(NamedTuple):
    """What the pairs of one sentence read, as places among its slots."""

    slots: np.ndarray  # (P, L)
    ends: np.ndarray  # (P, 2): the head and the tail


def lay_out(documents: Sequence[Document], schema: Schema, vocabulary: Vocabulary) -> list[Layout]:
    """Every sentence that has a candidate pair. The documents' relations play no part."""
    names = schema.entity_types
    related = np.array([[(head, tail) in schema.types for tail in names] for head in names])
    layouts = []
    for index, document in enumerate(documents):
        for sentence in split_sentences(document):
            mentions = [entity for entity in sentence.entities if entity.type in names]
            present = {entity.type for entity in mentions}
            if len(mentions) <= MOST_MENTIONS and not any(map(present.issuperset, schema.types)):
                continue
            types = np.array([names.index(entity.type) for entity in mentions], np.int64)
            pairs = near_pairs([sentence.cover(e.start, e.end)[0] for e in mentions], len(sentence.tokens))
            pairs = pairs[related[types[pairs[:, 0]], types[pairs[:, 1]]]]
            if len(pairs):
                layouts.append(Layout(index, mentions, *_slots(sentence, mentions, types, vocabulary), pairs))
    return layouts


def _slots(
    sentence: Sentence, mentions: Sequence[Entity], types: np.ndarray, vocabulary: Vocabulary
) -> tuple[Slots, np.ndarray]:
    """A mention's mark is 1 + twice its type, and 1 more if it shares a word with another. Other slots have 0."""
    covers = [
        [word for span in entity.fragments or [(entity.start, entity.end)] for word in range(*sentence.cover(*span))]
        for entity in mentions
    ]
    depth = np.bincount([word for cover in covers for word in cover], minlength=len(sentence.words)).tolist()
    entries: list[tuple[int, int, Bag, int]] = []  # a slot's first word, its mention or -1, its bag and its mark
    for place, (entity, cover) in enumerate(zip(mentions, covers, strict=True)):
        mark = 1 + 2 * int(types[place]) + any(depth[word] > 1 for word in cover)
        bag = vocabulary.bag([sentence.words[word] for word in cover])
        entries.append((sentence.cover(entity.start, entity.end)[0], place, bag, mark))
    entries += [(at, -1, vocabulary.pieces(word), 0) for at, word in enumerate(sentence.words) if not depth[at]]
    _, places, bags, marks = zip(*sorted(entries, key=lambda entry: entry[0]), strict=True)
    return Slots(bags, np.array(marks)[:, None]), np.flatnonzero(np.array(places) >= 0)


def views(layout: Layout, part: slice | np.ndarray = slice(None)) -> Views:
    """Those of some of the pairs. A short sentence is read whole."""
    size, ends = len(layout.slots.bags), layout.at[layout.pairs[part]]
    length = min(size, VIEW)
    half, rest = length // 2, length - length // 2
    first = np.clip(ends.min(1) - half // 2, 0, size - length)[:, None]
    second = np.clip(ends.max(1)[:, None] - rest // 2, first + half, size - rest)
    return Views(np.concatenate([first + np.arange(half), second + np.arange(rest)], axis=1), ends)
