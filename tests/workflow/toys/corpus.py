"""test_extension.py copies this to corpora/toy.py, and writes the folder `triples`."""

from pathlib import Path

from bioglean.corpora.corpus import Corpus

TOY = Corpus(
    name="triples",
    task="relations",
    format="triple",
    source=Path("triples"),
    parts={"train": "learn.triple", "dev": "choose.triple", "test": "check.triple"},
    selection="dev",
    scored=("dev", "test"),
)
