import gzip
import zipfile

import pytest

from bioglean.embeddings.embedder import load_embedder
from bioglean.embeddings.glove import convert_glove, read_glove
from bioglean.errors import InputError

CLEAN = 'kinase 0.5 -1\n" 2 2.5e-1\n7 3 4\n'
READ = (["kinase", '"', "7"], [[0.5, -1], [2, 0.25], [3, 4]])


def read(path, content=None, member=""):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    words, vectors = read_glove(path, member)
    return words, vectors.tolist()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n" + CLEAN.replace("\n", " \n\n"),
        CLEAN.replace(" ", "\t").rstrip(),
        "3 2\n" + CLEAN,
        CLEAN + "kinase 9 9\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path / "glove.txt", content) == READ


def test_compressed_files(tmp_path):
    assert read(tmp_path / "glove.txt.gz", gzip.compress(CLEAN.encode())) == READ
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("1d.txt", "kinase 1\n")
        archive.writestr("2d.txt", CLEAN)
    assert read(tmp_path / "glove.zip", member="2d.txt") == READ
    with pytest.raises(InputError, match=r"it has no 3d\.txt; .* one of: 1d\.txt, 2d\.txt"):
        read(tmp_path / "glove.zip", member="3d.txt")


def test_words_may_hold_spaces(tmp_path):
    assert read(tmp_path / "glove.txt", "a 1 2\n. . . 3 4\n\x85 5 6\n")[0] == ["a", ". . .", "\x85"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.txt", "a 1 2\n\nb 1\n", "g.txt:3: expected a word and 2 numbers"),
        ("g.txt", "a 1 2\nb 1 2 3\n", "g.txt:2: expected a word and 2 numbers"),
        ("g.txt", "a 1 2\nb 1 2,5\n", "g.txt:2: '2,5' is not a number"),
        ("g.txt", "a 1 nan\n", "g.txt:1: a number is not finite"),
        ("g.txt", "a,1,2\n", "g.txt:1: expected a word and its numbers"),
        ("g.txt", b"a 1 2\ncaf\xe9 1 2\n", "g.txt:2: 'utf-8' codec"),
        ("g.txt", "4 2\n" + CLEAN, "promises 4 words, but it has 3"),
        ("g.txt", "\n", "it has no vectors"),
        ("g.txt.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-10], "not a whole .gz file"),
        ("g.zip", "<html>", "not a whole .zip file"),
    ],
)
def test_faults_are_named(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, content)


def test_the_real_vectors(samples, tmp_path):
    path = samples / "glove/glove.6B.100d.sample.txt.gz"
    convert_glove(path, "", tmp_path / "glove")
    word, *numbers = gzip.decompress(path.read_bytes()).decode().splitlines()[0].split(" ")
    vectors = load_embedder(tmp_path / "glove").embed([[word.upper()]])[0]
    assert vectors.shape == (1, 100)
    assert vectors[0].tolist() == pytest.approx(list(map(float, numbers)))
