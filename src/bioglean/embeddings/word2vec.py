"""Skip-gram word vectors from the pretraining text."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec

from bioglean.embeddings.settings import Words
from bioglean.embeddings.shards import sample, training_shards
from bioglean.embeddings.static import write_static
from bioglean.errors import InputError
from bioglean.progress import track
from bioglean.text.tokens import words

_COUNTED_WORDS = 10_000_000  # about a gigabyte; past it, gensim forgets the rarest words as it counts
log = logging.getLogger(__name__)


@dataclass
class _Corpus:
    """The text as gensim wants it: lists of words that can be read again for each epoch."""

    shards: list[Path]
    characters: float
    passes: int = 0

    def __iter__(self) -> Iterator[list[str]]:
        label = f"epoch {self.passes}, paragraphs" if self.passes else "counting words, paragraphs"
        self.passes += 1
        for paragraph in track(sample(self.shards, self.characters), label):
            tokens = [word.lower() for word in words(paragraph)]
            for start in range(0, len(tokens), MAX_WORDS_IN_BATCH):  # gensim ignores the rest of a longer list
                yield tokens[start : start + MAX_WORDS_IN_BATCH]


def train_word_vectors(text: Path, settings: Words, folder: Path) -> None:
    corpus = _Corpus(training_shards(text), settings.characters or math.inf)
    model = Word2Vec(
        sg=1,
        vector_size=settings.width,
        window=settings.window,
        min_count=settings.min_count,
        max_vocab_size=_COUNTED_WORDS,
        max_final_vocab=settings.vocabulary_size,
        sample=settings.subsampling,
        seed=settings.seed,
        workers=1,  # with more, the result depends on the threads' timing
    )
    model.build_vocab(corpus)
    if not len(model.wv):
        raise InputError(text, f"no word occurs {settings.min_count} times: lower embeddings.words.min_count")
    log.info("training vectors for %d words on %d tokens", len(model.wv), model.corpus_total_words)
    model.train(corpus, total_words=model.corpus_total_words, epochs=settings.epochs)
    described = {"settings": settings.model_dump(mode="json"), "tokens": model.corpus_total_words}
    write_static(model.wv.index_to_key, model.wv.vectors, folder, **described)
