"""From the probabilities of pairs to the relations of documents."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bioglean.document import Document, Relation
from bioglean.models.relations.candidates import Pair, Schema


def annotate(
    documents: Sequence[Document],
    pairs: Sequence[Pair],
    probabilities: np.ndarray,
    schema: Schema,
    threshold: float | None,
) -> list[Document]:
    """Replace the documents' relations, given `probabilities` of shape (pairs, classes).

    A pair gets its likeliest relation if that reaches `threshold` or, with no threshold, is likelier than no relation.
    """
    labels, scores = probabilities[:, 1:].argmax(1), probabilities[:, 1:].max(1)
    kept = scores > probabilities[:, 0] if threshold is None else scores >= threshold
    found: list[list[Relation]] = [[] for _ in documents]
    for at in np.flatnonzero(kept).tolist():
        pair, label = pairs[at], schema.labels[labels[at]]
        found[pair.document].append(Relation(label, pair.head.id, pair.tail.id, round(float(scores[at]), 4)))
    return [replace(document, relations=tuple(own)) for document, own in zip(documents, found, strict=True)]
