"""The paper's timing table: seconds from documents to relations, with no cache."""

from collections.abc import Mapping
from pathlib import Path

from bioglean.benchmark.timing import write_timing
from bioglean.corpora.splits import load_split
from bioglean.models.relations.candidates import Schema, candidate_pairs
from bioglean.models.relations.extractor import load_extractor
from bioglean.neural.manifest import read_manifest


def time_models(models: Mapping[str, Path], corpus: Path, fold: int | None, device: str, out: Path) -> None:
    """Time models that were trained on the same data, one after another, on its test split."""
    documents = [document.unannotated() for document in load_split(corpus, "test", fold)]
    pairs = candidate_pairs(documents, Schema.from_manifest(read_manifest(next(iter(models.values())))))
    loaded = ((name, load_extractor(folder, device).extract) for name, folder in models.items())
    write_timing(loaded, [documents[pair.document] for pair in pairs[:1]], documents, device, out, pairs=len(pairs))
