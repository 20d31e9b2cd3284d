"""A sentence as the tagger reads it: a slot for each token, marked with its spelling."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bioglean.document import Document
from bioglean.neural.slots.vocabulary import Slots, Vocabulary
from bioglean.text.sentences import Sentence, split_sentences

#: The most tokens in a mention.
LONGEST = 24
#: A token's marks are its first and last bytes, between one byte for what precedes it and one for its end.
LETTERS = 16
_SPACED, _JOINED, _END = b"\x01", b"\x02", b"\x03"


class Layout(NamedTuple):
    #: The document's place in its list, since ids may repeat.
    document: int
    sentence: Sentence
    slots: Slots


def lay_out(documents: Sequence[Document], vocabulary: Vocabulary) -> list[Layout]:
    """Every sentence. The documents' entities play no part, not even in where sentences and tokens end."""
    layouts = []
    for index, document in enumerate(documents):
        for sentence in split_sentences(replace(document, entities=())):
            spelt = map(_spelling, sentence.words, sentence.joined)
            marks = np.frombuffer(b"".join(spelt), np.uint8).reshape(-1, LETTERS)
            layouts.append(Layout(index, sentence, Slots(list(map(vocabulary.pieces, sentence.words)), marks)))
    return layouts


def possible(length: int) -> np.ndarray:
    """(length, LONGEST): whether the span that starts at a token, and has so many more, ends within the sentence."""
    return np.arange(length)[:, None] + np.arange(LONGEST) < length


@lru_cache(maxsize=100_000)
def _spelling(word: str, joined: bool) -> bytes:
    letters = (_JOINED if joined else _SPACED) + word.encode(errors="replace") + _END
    half = LETTERS // 2
    return letters[:half] + letters[-half:] if len(letters) > LETTERS else letters.ljust(LETTERS, b"\0")
