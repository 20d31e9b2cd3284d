"""Seconds from documents to events."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from bioglean.corpora.splits import load_split
from bioglean.events.loading import load_events
from bioglean.manifest import read_manifest
from bioglean.timing import write_timing


def time_models(models: Mapping[str, Path], steps: Mapping[str, int], corpus: Path, device: str, out: Path) -> None:
    """Time models on the development split: each at the number of steps that it chose in training, else at `steps`."""
    documents = [document.unannotated() for document in load_split(corpus, "dev")]
    steps = {name: read_manifest(folder).get("steps", steps[name]) for name, folder in models.items()}
    loaded = ((name, partial(load_events(path, device).extract, steps=steps[name])) for name, path in models.items())
    warm_up = [document for document in documents if document.entities][:1]
    write_timing(loaded, warm_up, documents, device, out, steps=steps)
