"""A run's predictions for the splits of its corpus."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bioglean.corpora.splits import load_split
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.models.relations.extractor import load_extractor


def predict_splits(
    model: Path, caches: Sequence[Path], corpus: Path, fold: int | None, device: str, outputs: Mapping[str, Path]
) -> None:
    """Write every document of each split in `outputs`, with the relations that the model finds in it."""
    extractor = load_extractor(model, device, caches)
    for split, out in outputs.items():
        write_jsonl(extractor.extract(document.unannotated() for document in load_split(corpus, split, fold)), out)
