"""Unlabelled text with a tagger's mentions, for a teacher to label."""

from collections.abc import Iterator
from pathlib import Path

from bioglean.document import Document
from bioglean.embeddings.shards import blocks, sample, training_shards
from bioglean.models.component import Component
from bioglean.progress import track

_AT_ONCE = 200_000  # characters


def tagged_literature(literature: Path, characters: int, tagger: Component) -> Iterator[list[Document]]:
    for lines in track(blocks(sample(training_shards(literature), characters), _AT_ONCE), "labelling the literature"):
        yield tagger.extract([Document("", line) for line in lines])
