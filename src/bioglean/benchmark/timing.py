"""Seconds from documents to answers, for models side by side in one job."""

import logging
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import torch

from bioglean.document import Document
from bioglean.files import write_json
from bioglean.neural.training.device import choose_device

Extract = Callable[[Sequence[Document]], object]
log = logging.getLogger(__name__)


def write_timing(
    models: Iterable[tuple[str, Extract]],
    warm_up: Sequence[Document],
    documents: Sequence[Document],
    device: str,
    out: Path,
    **facts: Any,
) -> None:
    """Loading is not timed, nor a first call, which would charge the first model for the libraries' start-up."""
    seconds = {}
    for name, extract in models:
        extract(warm_up)
        started = time.perf_counter()
        extract(documents)
        seconds[name] = time.perf_counter() - started
        log.info("%s: %.2f s", name, seconds[name])
    chosen = choose_device(device)
    hardware = torch.cuda.get_device_name(chosen) if chosen.type == "cuda" else chosen.type
    counts = {"threads": torch.get_num_threads(), "documents": len(documents)}
    write_json(out, {"device": hardware, **counts, **facts, "seconds": seconds})
