"""Time caching CSE for a corpus against flair's FlairEmbeddings on each tagged pair, with the same weights.

    python benchmarks/cse_cache.py results/cpu/embeddings/cse results/cpu/corpora/chemprot [--sample 2000]

Neither side's time includes imports, loading the models or finding the candidates. Ours includes writing the cache;
flair's vectors are thrown away. Both sides get batches of like length.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import flair
import numpy as np
import torch
from flair.data import Sentence
from flair.embeddings import FlairEmbeddings

from bioglean.corpora.splits import load_all
from bioglean.embeddings.cache import Cache, write_cache
from bioglean.embeddings.charlm.store import read_language_model
from bioglean.embeddings.embedder import load_embedder
from bioglean.models.relations.candidates import Schema, Words, candidate_pairs
from bioglean.neural.training.device import choose_device

BATCH = 32  # the paper's
COMPARED = 256  # sentences


def flair_vectors(models: list[FlairEmbeddings], sentences: Sequence[Words]) -> Iterator[tuple[Words, np.ndarray]]:
    ordered = sorted(sentences, key=lambda words: len(" ".join(words)))
    for start in range(0, len(ordered), BATCH):
        batch = ordered[start : start + BATCH]
        embedded = [Sentence(list(words)) for words in batch]
        for model in models:
            model.embed(embedded)
        names = [model.name for model in models]
        for words, sentence in zip(batch, embedded, strict=True):
            yield words, torch.stack([token.get_embedding(names) for token in sentence]).cpu().numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("embedding", type=Path, help="the folder of the embedding `cse`")
    parser.add_argument("corpus", type=Path, help="a prepared relation corpus")
    parser.add_argument("--sample", type=int, help="time flair on this many random pairs, and extrapolate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    if arguments.sample is not None and arguments.sample < 1:
        parser.error("--sample must be at least 1")

    documents = load_all(arguments.corpus)
    pairs = candidate_pairs(documents, Schema.learn(documents))
    sentences = list(dict.fromkeys(pair.words for pair in pairs))
    rng = random.Random(arguments.seed)
    tagged = [pair.tagged() for pair in rng.sample(pairs, min(arguments.sample or len(pairs), len(pairs)))]

    flair.device = choose_device(arguments.device)
    embedder = load_embedder(arguments.embedding, arguments.device)
    # flair joins a token's vectors in the order of their names.
    models = [
        FlairEmbeddings(read_language_model(arguments.embedding / direction), name=f"{number}-{direction}")
        for number, direction in enumerate(["forward", "backward"])
    ]

    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        write_cache(embedder, (pair.words for pair in pairs), Path(scratch, "cache"))
        ours = time.perf_counter() - started
        cache = Cache(Path(scratch, "cache"))
        compared = rng.sample(sentences, min(COMPARED, len(sentences)))
        difference = max(np.abs(cache[words] - vectors).max() for words, vectors in flair_vectors(models, compared))

    started = time.perf_counter()
    for _ in flair_vectors(models, tagged):
        pass
    theirs = (time.perf_counter() - started) * len(pairs) / len(tagged)

    basis = f", extrapolated from a random {len(tagged):,}" if len(tagged) < len(pairs) else ""
    print(f"{embedder.width} wide, on {flair.device}, {torch.get_num_threads()} CPU threads")
    print(f"bioglean: {ours:.1f} s to cache {len(sentences):,} sentences")
    print(f"flair:    {theirs:.1f} s for {len(pairs):,} tagged pairs{basis}")
    print(f"ratio:    {theirs / ours:.1f}")
    print(f"largest difference on {len(compared)} untagged sentences: {difference:.1e}")


if __name__ == "__main__":
    main()
