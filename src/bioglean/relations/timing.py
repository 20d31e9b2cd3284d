"""The paper's timing table: seconds from documents to relations, with no cache."""

import logging
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch

from bioglean.corpora.splits import load_split
from bioglean.document import Document
from bioglean.files import write_json
from bioglean.manifest import read_manifest
from bioglean.relations.candidates import Schema, candidate_pairs
from bioglean.relations.extractor import load_extractor
from bioglean.training.device import choose_device

log = logging.getLogger(__name__)


def time_models(models: Mapping[str, Path], corpus: Path, fold: int | None, device: str, out: Path) -> None:
    """Time models that were trained on the same data, one after another, on its test split."""
    documents = [document.unannotated() for document in load_split(corpus, "test", fold)]
    pairs = candidate_pairs(documents, Schema.from_manifest(read_manifest(next(iter(models.values())))))
    warm_up = [documents[pair.document] for pair in pairs[:1]]
    seconds = {}
    for name, folder in models.items():
        seconds[name] = _seconds(folder, device, warm_up, documents)
        log.info("%s: %.2f s", name, seconds[name])
    chosen = choose_device(device)
    hardware = torch.cuda.get_device_name(chosen) if chosen.type == "cuda" else chosen.type
    counts = {"threads": torch.get_num_threads(), "documents": len(documents), "pairs": len(pairs)}
    write_json(out, {"device": hardware, **counts, "seconds": seconds})


def _seconds(folder: Path, device: str, warm_up: Sequence[Document], documents: Sequence[Document]) -> float:
    """Loading is not timed, nor a first call, which would charge the first model for the libraries' start-up."""
    extractor = load_extractor(folder, device)
    extractor.extract(warm_up)
    started = time.perf_counter()
    extractor.extract(documents)
    return time.perf_counter() - started
