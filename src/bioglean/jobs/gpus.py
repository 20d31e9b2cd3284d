"""Giving a job a GPU of its own. Snakemake counts GPUs, but does not say which job has which."""

import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bioglean.jobs.locks import first_free

_VISIBLE = "CUDA_VISIBLE_DEVICES"
_SCHEDULERS = ("SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID", "JOB_ID")
log = logging.getLogger(__name__)


@contextmanager
def own_gpu(wanted: bool) -> Iterator[None]:
    """Hide every GPU but one that no other job holds, or all if none is wanted. CUDA must not have started yet.

    The choice is among those that the user or a scheduler has made visible.
    """
    names = _visible() if wanted else []
    if not names:
        os.environ[_VISIBLE] = ""
        yield
        return
    # A scheduler may number each allocation's GPUs from 0, so only jobs within one allocation compete.
    allocation = next(filter(None, map(os.environ.get, _SCHEDULERS)), "")
    stem = f"bioglean-gpu-{os.getuid()}-{allocation}"
    files = [Path(tempfile.gettempdir(), f"{stem}-{name.replace('/', '-')}.lock") for name in names]
    with first_free(files, "a free GPU") as index:
        os.environ[_VISIBLE] = names[index]
        log.info("using GPU %s", names[index])
        from bioglean.neural.training.device import check_gpu

        check_gpu()
        yield


def _visible() -> list[str]:
    import torch

    count, given = torch.cuda.device_count(), os.environ.get(_VISIBLE)  # counting does not start CUDA
    if given and not count:
        log.warning("%s is %s, but PyTorch finds no GPU", _VISIBLE, given)
    return [name.strip() for name in given.split(",")[:count]] if given else [str(index) for index in range(count)]
