"""A toy corpus that any working model solves: each sentence has two pairs, and only the verb between one relates it."""

import itertools
import random

import numpy as np
import pytest

from bioglean.document import Document, Entity, Relation
from bioglean.embeddings.cache import read_sentences, write_cache
from bioglean.embeddings.embedder import load_embedder
from bioglean.embeddings.static import write_static
from bioglean.files import write_json
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.models.bilstm.network import train_bilstm
from bioglean.models.bilstm.settings import Bilstm
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.inventory import write_sentences
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

VERBS = {"blocks": "down", "cuts": "down", "lifts": "up", "skips": None}
DRUGS, GENES, FILLERS = ["ab", "cd", "ef"], ["g1", "g2", "g3", "g4"], ["now", "here", "too"]


def _document(name, rng):
    verbs = rng.sample(sorted(VERBS), 2)
    genes = rng.sample(GENES, 2)
    words = [*rng.sample(FILLERS, rng.randrange(4)), rng.choice(DRUGS), verbs[0], genes[0], "and", verbs[1], genes[1]]
    starts = [0, *itertools.accumulate(len(word) + 1 for word in words)]
    places = {"T1": len(words) - 6, "T2": len(words) - 4, "T3": len(words) - 1}
    entities = tuple(
        Entity(key, "CHEMICAL" if key == "T1" else "GENE", starts[at], starts[at + 1] - 1, words[at])
        for key, at in places.items()
    )
    relations = [
        Relation(VERBS[verb], "T1", tail) for verb, tail in zip(verbs, ["T2", "T3"], strict=True) if VERBS[verb]
    ]
    return Document(name, " ".join(words), entities, tuple(relations))


@pytest.fixture(scope="session")
def splits():
    rng = random.Random(0)
    sizes = {"train": 80, "dev": 15, "test": 15}
    found = {split: [_document(f"{split}{n}", rng) for n in range(size)] for split, size in sizes.items()}
    found["test"].append(Document("bare", "Nothing is named here."))
    return found


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """Writes splits as a prepared corpus."""

    def write(**splits):
        folder = tmp_path_factory.mktemp("corpus")
        write_jsonl(itertools.chain(*splits.values()), folder / "documents.jsonl")
        write_json(folder / "splits.json", {split: [d.id for d in documents] for split, documents in splits.items()})
        return folder

    return write


@pytest.fixture(scope="session")
def corpus(splits, prepared):
    return prepared(**splits)


@pytest.fixture(scope="session")
def data(corpus):
    return TrainingData.load(corpus, "dev", None)


@pytest.fixture(scope="session")
def train_toy_bilstm(corpus, tmp_path_factory):
    """Trains on two random embeddings, one a thousand times the size of the other. Gives the model and caches."""

    def train(tags="learned", epochs=8, seed=1):
        folder = tmp_path_factory.mktemp("bilstm")
        write_sentences(corpus, ["train", "dev", "test"], tags, folder / "sentences.jsonl")
        vocabulary = [*VERBS, *DRUGS, *GENES, *FILLERS, "and"]
        embedders = {"words": folder / "words", "cse": folder / "cse"}
        caches = [folder / "cache" / name for name in embedders]
        for embedder, cache, width, scale in zip(embedders.values(), caches, [8, 24], [1, 1000], strict=True):
            write_static(
                vocabulary, np.random.default_rng(width).normal(size=(len(vocabulary), width)) * scale, embedder
            )
            write_cache(load_embedder(embedder), read_sentences(folder / "sentences.jsonl"), cache)
        training = Training(epochs=epochs, learning_rate=0.02, warmup_steps=0, precision="float32")
        settings = Bilstm(tags=tags, hidden=16, projection=12, training=training)
        train_bilstm(corpus, "dev", list(embedders.values()), caches, settings, Run(seed, "cpu"), folder / "model")
        return folder / "model", caches

    return train


@pytest.fixture(scope="session", params=["learned", "embedded"])
def bilstm(request, train_toy_bilstm):
    return train_toy_bilstm(request.param)
