"""From the logits of spans to candidate mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bioglean.models.tagger.layout import Layout, possible

_LEAST = -3.0  # the logit from which a span is a candidate


class Candidate(NamedTuple):
    #: The document's place in its list.
    document: int
    start: int
    end: int
    type: int
    logit: float


def candidates(layouts: Sequence[Layout], logits: Sequence[np.ndarray]) -> Iterator[Candidate]:
    """In text order. Of two spans of one type that overlap, only the likelier is a candidate."""
    for layout, own in zip(layouts, logits, strict=True):
        likely = (own >= _LEAST) & possible(len(own))[..., None]
        spans, tokens = np.argwhere(likely)[np.argsort(-own[likely], kind="stable")].tolist(), layout.sentence.tokens
        taken, kept = np.zeros((len(own), own.shape[-1]), bool), []
        for first, more, kind in spans:
            if not (inside := taken[first : first + more + 1, kind]).any():
                inside[:] = True
                start, end = tokens[first][0], tokens[first + more][1]
                kept.append(Candidate(layout.document, start, end, kind, float(own[first, more, kind])))
        yield from sorted(kept)
