"""The frame around a workflow job: its log, its hardware, and failures without tracebacks.

A script imports PyTorch and what rests on it inside the frame, because CUDA reads its list of GPUs only once.
"""

import hashlib
import logging
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bioglean.errors import BiogleanError
from bioglean.files import discard_output
from bioglean.jobs.gpus import own_gpu
from bioglean.jobs.locks import first_free
from bioglean.jobs.runs import STATE, checkpoint_folder, within_results


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    """Run the block as the job that Snakemake's object describes."""
    log = _start_log(Path(snakemake.log[0]))
    os.environ["RAYON_NUM_THREADS"] = str(snakemake.threads)  # the tokenizers' pool; Snakemake limits the others
    try:
        with _sole_writer(list(map(Path, snakemake.output))), own_gpu(snakemake.params.get("device", "cpu") != "cpu"):
            # A finished job keeps its last checkpoint until Snakemake has accepted its output, as it now has.
            for path in snakemake.input:
                shutil.rmtree(checkpoint_folder(Path(path)), ignore_errors=True)
            yield
    except (BiogleanError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(1)
    except (KeyboardInterrupt, Exception) as error:
        if KeyboardInterrupt in (type(error), type(error.__context__)):  # torch.save wraps it
            log.error("interrupted; run the same command again to go on")
        else:
            log.exception("unexpected error")
        sys.exit(1)


def _start_log(path: Path) -> logging.Logger:
    """Send bioglean's messages to the file, and to the terminal, where the file's name tells the jobs apart."""
    name = "/".join(within_results(path)[1].with_suffix("").parts[1:])
    to_file = logging.FileHandler(path, encoding="utf-8")
    to_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    to_terminal = logging.StreamHandler()
    to_terminal.setFormatter(logging.Formatter("[%(job)s] %(message)s", defaults={"job": name}))
    logging.raiseExceptions = False  # on a full disk, the terminal still gets the message
    log = logging.getLogger("bioglean")
    log.handlers, log.propagate = [to_file, to_terminal], False
    log.setLevel(logging.INFO)
    return log


@contextmanager
def _sole_writer(outputs: list[Path]) -> Iterator[None]:
    """A job can outlive the Snakemake that started it. The next run's job waits for it, and then has the last word."""
    lock = STATE / "locks" / hashlib.sha256(bytes(outputs[0])).hexdigest()
    lock.parent.mkdir(parents=True, exist_ok=True)
    with first_free([lock], f"a job of an earlier run, which is still making {outputs[0]}"):
        for output in outputs:
            discard_output(output)
        yield
