"""What a tagger or linker learns from one prepared corpus."""

from pathlib import Path
from typing import NamedTuple

from bioglean.corpora.registry import corpus_in
from bioglean.corpora.splits import load_split
from bioglean.document import Document


class Lesson(NamedTuple):
    name: str
    #: The entity types that the corpus marks. Any other is unknown there, not absent.
    types: tuple[str, ...]
    train: list[Document]
    #: To choose epochs and thresholds on. Some corpora have none.
    selection: list[Document]


def load_lesson(folder: Path, fold: int | None = None) -> Lesson:
    """A corpus that declares no types marks those of its given training entities."""
    corpus = corpus_in(folder)
    train = [document for split in corpus.training for document in load_split(folder, split, fold)]
    types = corpus.types or sorted({entity.type for document in train for entity in document.entities if entity.given})
    return Lesson(
        corpus.name, tuple(types), train, load_split(folder, corpus.selection, fold) if corpus.selection else []
    )
