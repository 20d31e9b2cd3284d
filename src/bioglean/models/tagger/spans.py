"""Running the 8-bit export of a tagger from bioglean 0.2.0, which scores every span on a transformer's states."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from bioglean.document import Document, Span
from bioglean.models.tagger.decoding import Candidate, likeliest
from bioglean.neural.slots.stored import ExportedReader, load_vocabulary
from bioglean.neural.slots.vocabulary import Slots
from bioglean.text.sentences import split_sentences

_LETTERS, _LEAST = 16, -3.0  # the bytes of a word that it sees, and the logit from which a span is a candidate


class SpanScorer:
    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self._vocabulary = load_vocabulary(folder, manifest["encoder"])
        self._reader = ExportedReader(folder, self._vocabulary)

    def __call__(self, document: Document, least: float) -> tuple[list[Span], list[Candidate]]:
        """The document's tokens, and its mentions from the logit `least` on."""
        spans: list[Span] = []
        found = []
        for sentence in split_sentences(replace(document, entities=())):
            spelt = b"".join(map(_spelling, sentence.words, sentence.joined))
            marks = np.frombuffer(spelt, np.uint8).reshape(-1, _LETTERS)
            logits = self._reader.read(Slots(list(map(self._vocabulary.pieces, sentence.words)), marks))
            for first, more, kind in np.argwhere(logits >= max(least, _LEAST)).tolist():
                if first + more < len(logits):
                    at = len(spans) + first
                    found.append(Candidate(at, at + more, kind, float(logits[first, more, kind])))
            spans += sentence.tokens
        return spans, likeliest(found)


def _spelling(word: str, joined: bool) -> bytes:
    letters, half = (b"\x02" if joined else b"\x01") + word.encode(errors="replace") + b"\x03", _LETTERS // 2
    return letters[:half] + letters[-half:] if len(letters) > _LETTERS else letters.ljust(_LETTERS, b"\0")
