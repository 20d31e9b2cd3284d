"""Skip-gram word vectors from the pretraining text. Counting and training go block by block, and resume."""

import logging
import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec

from bioglean.embeddings.settings import Words
from bioglean.embeddings.shards import blocks, sample, training_shards
from bioglean.embeddings.static import write_static
from bioglean.errors import InputError
from bioglean.neural.training.checkpoint import Checkpoint
from bioglean.neural.training.run import Run
from bioglean.progress import track
from bioglean.text.tokens import words

BLOCK_CHARACTERS = 1_000_000
_COUNTED_WORDS = 10_000_000  # about a gigabyte; past it, the rarer half is forgotten
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001  # word2vec's own
log = logging.getLogger(__name__)


def train_word_vectors(text: Path, settings: Words, run: Run, folder: Path) -> None:
    shards, checkpoint = training_shards(text), Checkpoint(run)
    # Epoch 0 counts the words. `block` is the number of the epoch's blocks that are done.
    state: dict[str, Any] = {"epoch": 0, "block": 0, "counts": Counter(), "tokens": 0, "trained": 0}
    if saved := checkpoint.read():
        state = saved
        log.info("resuming in epoch %d, after block %d", state["epoch"], state["block"])

    def remaining(label: str) -> Iterator[list[list[str]]]:
        every = blocks(sample(shards, settings.characters or math.inf), BLOCK_CHARACTERS)
        for block in track(islice(every, state["block"], None), label):
            yield _tokenised(block)
            state["block"] += 1
            if checkpoint.due:
                checkpoint.write(state)
        state["epoch"], state["block"] = state["epoch"] + 1, 0

    if state["epoch"] == 0:
        for block in remaining("counting words, blocks"):
            state["counts"].update(chain.from_iterable(block))
            state["tokens"] += sum(map(len, block))
            if len(state["counts"]) > _COUNTED_WORDS:
                state["counts"] = Counter(dict(state["counts"].most_common(_COUNTED_WORDS // 2)))
        state["counts"] = {word: count for word, count in state["counts"].items() if count >= settings.min_count}
    if not state["counts"]:
        raise InputError(text, f"no word occurs {settings.min_count} times: lower embeddings.words.min_count")

    model = _untrained(state["counts"], settings, run.seed)
    if "weights" in state:
        model.wv.vectors[:], model.syn1neg[:] = (weights.numpy() for weights in state["weights"])
    state["weights"] = [torch.from_numpy(model.wv.vectors), torch.from_numpy(model.syn1neg)]  # views, not copies
    log.info("training vectors for %d words on %d tokens", len(model.wv), state["tokens"])
    total = state["tokens"] * settings.epochs
    while state["epoch"] <= settings.epochs:
        for block in remaining(f"epoch {state['epoch']}/{settings.epochs}, blocks"):
            before, size = state["trained"], sum(map(len, block))
            start, end = np.interp([before, before + size], [0, total], [_FIRST_RATE, _LAST_RATE])
            model.random.seed([run.seed, state["epoch"], state["block"]])  # leaves no generator state to save
            model.train(block, total_words=size, epochs=1, start_alpha=start, end_alpha=end)
            state["trained"] += size

    described = {"settings": settings.model_dump(mode="json"), "tokens": state["tokens"], "provenance": run.provenance}
    write_static(model.wv.index_to_key, model.wv.vectors, folder, **described)


def _tokenised(block: list[str]) -> list[list[str]]:
    """Lists of lower-case words. gensim ignores the end of a long list, so a long paragraph becomes several."""
    paragraphs = ([word.lower() for word in words(paragraph)] for paragraph in block)
    return [
        tokens[start : start + MAX_WORDS_IN_BATCH]
        for tokens in paragraphs
        for start in range(0, len(tokens), MAX_WORDS_IN_BATCH)
    ]


def _untrained(counts: dict[str, int], settings: Words, seed: int) -> Word2Vec:
    model = Word2Vec(
        sg=1,
        vector_size=settings.width,
        window=settings.window,
        min_count=settings.min_count,
        max_final_vocab=settings.vocabulary_size,
        sample=settings.subsampling,
        seed=seed,
        workers=1,  # with more, the result depends on the threads' timing
    )
    model.build_vocab_from_freq(counts)
    return model
