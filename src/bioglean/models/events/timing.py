"""Seconds from documents to events."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from bioglean.benchmark.timing import write_timing
from bioglean.corpora.splits import load_split
from bioglean.models.events.loading import load_events
from bioglean.neural.manifest import read_manifest


def time_models(
    models: Mapping[str, Path], steps: Mapping[str, int | None], corpus: Path, device: str, out: Path
) -> None:
    """Time models on the development split: each at its `steps`, or else at the number that it chose in training."""
    documents = [document.unannotated() for document in load_split(corpus, "dev")]
    chosen = {name: steps[name] or read_manifest(folder)["steps"] for name, folder in models.items()}
    loaded = ((name, partial(load_events(path, device).extract, steps=chosen[name])) for name, path in models.items())
    warm_up = [document for document in documents if document.entities][:1]
    write_timing(loaded, warm_up, documents, device, out, steps=chosen)
