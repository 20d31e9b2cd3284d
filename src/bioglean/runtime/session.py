"""Running an exported network."""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime

from bioglean.errors import InputError

#: The export's name in a model folder.
EXPORT = "int8.onnx"


def threads() -> int:
    """As many as OMP_NUM_THREADS says, which Snakemake sets and PyTorch heeds too; else one for each core."""
    if given := os.environ.get("OMP_NUM_THREADS", "").partition(",")[0]:
        return max(int(given), 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Session:
    """Runs one input on each thread at a time.

    Activations are quantised by their range over a whole input. With one sentence to an input, its result cannot
    depend on the others, no work goes into padding, and the threads never wait for each other.
    """

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for each shape of input
        options.log_severity_level = 3
        try:
            self._inner = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # its errors have no base class of their own
            raise InputError(path, f"cannot load the export: {error}") from None

    def run(self, feed: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        return self._inner.run(None, feed)

    def run_each(self, feeds: Iterable[Mapping[str, np.ndarray]]) -> list[list[np.ndarray]]:
        """The outputs of each feed, in order."""
        pool = ThreadPoolExecutor(threads())
        try:
            return list(pool.map(self.run, feeds))
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for the rest
