import numpy as np
import pytest

from bioglean.embeddings import cache
from bioglean.embeddings.cache import Cache, read_sentences, write_cache
from bioglean.errors import InputError


class Lengths:
    """Gives a word its length and its place, and records what it was asked."""

    width = 2

    def __init__(self):
        self.calls = []

    def embed(self, sentences):
        self.calls.append(list(sentences))
        return [np.array([[len(w), at] for at, w in enumerate(words)], np.float32) for words in sentences]


def test_each_distinct_sentence_is_embedded_once_in_bounded_chunks(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_CHUNK_BYTES", 3 * 2 * 4)
    embedder = Lengths()
    write_cache(embedder, iter([("a", "bcd"), ("a bcd",), ("a", "bcd"), (), ("TNFα", "up")]), tmp_path / "cache")
    assert embedder.calls == [[("a", "bcd"), ("a bcd",)], [(), ("TNFα", "up")]]
    stored = Cache(tmp_path / "cache")
    assert stored.width == 2
    assert stored["a", "bcd"].tolist() == [[1, 0], [3, 1]]
    assert stored[("a bcd",)].tolist() == [[5, 0]]
    assert stored[["TNFα", "up"]].tolist() == [[4, 0], [2, 1]]
    assert stored[()].shape == (0, 2)


def test_a_missing_sentence_is_named(tmp_path):
    write_cache(Lengths(), [], tmp_path / "cache")
    with pytest.raises(InputError, match="does not hold the sentence 'p53 binds'"):
        Cache(tmp_path / "cache")["p53", "binds"]


def test_a_truncated_cache_is_refused(tmp_path):
    write_cache(Lengths(), [("a", "b")], tmp_path / "cache")
    (tmp_path / "cache" / "vectors.f32").write_bytes(b"\0" * 8)
    with pytest.raises(InputError, match="its size"):
        Cache(tmp_path / "cache")


@pytest.mark.parametrize(("line", "cause"), [('["b"', "not valid JSON"), ('"b"', "not a list of words")])
def test_a_bad_line_is_named_and_leaves_no_cache(tmp_path, line, cause):
    path = tmp_path / "sentences.jsonl"
    path.write_text(f'["a"]\n{line}\n')
    with pytest.raises(InputError, match=f"sentences.jsonl:2: {cause}"):
        write_cache(Lengths(), read_sentences(path), tmp_path / "cache")
    assert list(tmp_path.iterdir()) == [path]
