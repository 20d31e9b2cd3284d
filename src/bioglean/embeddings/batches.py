"""Batches of bounded padded size, so that one very long sentence does not set the memory of all the others."""

from collections.abc import Callable, Sequence

import numpy as np

Sentences = Sequence[Sequence[str]]


def embed_by_length(
    embed: Callable[[Sentences], Sequence[np.ndarray]],
    sentences: Sentences,
    width: int,
    budget: int,
    length: Callable[[Sequence[str]], int] = len,
) -> list[np.ndarray]:
    """Embed sentences in batches whose rows times longest `length` is within `budget`; a longer one goes alone.

    `embed` never sees a sentence without words.
    """
    lengths = {index: max(length(words), 1) for index, words in enumerate(sentences) if words}
    order = sorted(lengths, key=lengths.__getitem__, reverse=True)
    results = [np.zeros((0, width), np.float32)] * len(sentences)
    start = 0
    while start < len(order):
        batch = order[start : start + max(budget // lengths[order[start]], 1)]
        for index, vectors in zip(batch, embed([sentences[index] for index in batch]), strict=True):
            results[index] = vectors
        start += len(batch)
    return results
