import random

import numpy as np
import pytest

from bioglean.embeddings.embedder import load_embedder
from bioglean.embeddings.settings import Words
from bioglean.embeddings.word2vec import train_word_vectors
from bioglean.errors import InputError
from bioglean.files import sha256
from bioglean.neural.manifest import read_manifest
from bioglean.neural.training.run import Run

SETTINGS = Words(width=8, window=2, epochs=5, subsampling=0)


def topic(vocabulary, count):
    return " ".join(random.Random(0).choices(vocabulary.split(), k=count))


def test_words_that_share_contexts_are_close_even_at_the_end_of_a_very_long_line(write_text, tmp_path):
    line = " ".join([topic("the of and", 10_000), topic("Aspirin ibuprofen dose", 500), topic("p53 mdm2 binds", 500)])
    train_word_vectors(write_text([line]), SETTINGS, Run(), tmp_path / "words")
    vectors = load_embedder(tmp_path / "words").embed([["aspirin", "IBUPROFEN", "p53", "mdm2"]])[0]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    similarity = vectors @ vectors.T
    assert similarity.argsort(1)[:, -2].tolist() == [1, 0, 3, 2]
    assert min(similarity[0, 1], similarity[2, 3]) > 0.9


def test_the_seed_decides_the_vectors(write_text, tmp_path):
    text = write_text([topic("a b c d e", 200)])
    for name, seed in {"first": 1, "again": 1, "other": 2}.items():
        train_word_vectors(text, SETTINGS, Run(seed), tmp_path / name)
    first, again, other = (sha256(tmp_path / name / "weights.safetensors") for name in ("first", "again", "other"))
    assert first == again != other


def test_a_limit_takes_evenly_from_the_shards(write_text, tmp_path):
    text = write_text(["a a a a a", "b b b b b"], [], ["c c c c c", "d d d d d"])
    train_word_vectors(text, SETTINGS.model_copy(update={"characters": 18}), Run(), tmp_path / "words")
    assert read_manifest(tmp_path / "words")["tokens"] == 10
    assert load_embedder(tmp_path / "words").embed(["abcd"])[0].any(1).tolist() == [True, False, True, False]


@pytest.mark.parametrize(("lines", "cause"), [(["", " "], "there is no text"), (["a b"], "no word occurs 5 times")])
def test_too_little_text_is_refused(write_text, tmp_path, lines, cause):
    with pytest.raises(InputError, match=cause):
        train_word_vectors(write_text(lines), SETTINGS, Run(), tmp_path / "words")


def test_a_truncated_shard_is_named(write_text, tmp_path):
    shard = write_text([topic("a b c d e", 200)] * 100) / "train-0000.txt.gz"
    shard.write_bytes(shard.read_bytes()[:-20])
    with pytest.raises(InputError, match=r"train-0000\.txt\.gz: not gzipped UTF-8 text"):
        train_word_vectors(shard.parent, SETTINGS, Run(), tmp_path / "words")
