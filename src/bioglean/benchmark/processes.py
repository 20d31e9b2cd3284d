"""The time and memory of a command, with all the processes that it starts."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event
from typing import NamedTuple

import psutil

from bioglean.errors import BiogleanError

PYTHON = sys.executable, "-m"
#: Between two looks at the memory: so many seconds, or this share of the time so far. Looking takes time from the work.
_EVERY, _SHARE = 0.25, 0.02
log = logging.getLogger(__name__)


class Usage(NamedTuple):
    seconds: float
    #: At the peak. On Linux, what several of the processes share counts once.
    megabytes: int
    printed: str


def thread_limits(threads: int) -> dict[str, str]:
    return {f"{library}_NUM_THREADS": str(threads) for library in ("OMP", "MKL", "RAYON")}


def on_cpu(threads: int) -> dict[str, str]:
    """An environment that leaves every library so many threads, and no GPU."""
    return os.environ | thread_limits(threads) | {"CUDA_VISIBLE_DEVICES": ""}


def measure(doing: str, command: Sequence[object], environment: Mapping[str, str], folder: Path | None = None) -> Usage:
    log.info("%s", doing)
    with TemporaryFile() as out, TemporaryFile() as said, ThreadPoolExecutor(1) as watcher:
        started, ended = time.perf_counter(), Event()
        with subprocess.Popen(list(map(str, command)), cwd=folder, env=environment, stdout=out, stderr=said) as process:
            try:
                together = watcher.submit(_peak, psutil.Process(process.pid), ended)
                _, status, usage = os.wait4(process.pid, 0)
            finally:
                ended.set()
                process.terminate()
        seconds, largest = time.perf_counter() - started, usage.ru_maxrss * (1 if psutil.MACOS else 2**10)
        (said if status else out).seek(0)
        text = (said if status else out).read().decode(errors="replace")
    if status:
        raise BiogleanError(f"{doing} failed: " + "\n".join(text.splitlines()[-10:]))
    return Usage(seconds, max(largest, together.result()) // 2**20, text)


def _peak(first: psutil.Process, ended: Event) -> int:
    """Bytes, while it has children. The system itself keeps the peak of a single process."""
    peak, started = 0, time.monotonic()
    while not ended.wait(max(_EVERY, _SHARE * (time.monotonic() - started))):
        with suppress(psutil.Error):  # one has just ended
            if children := first.children(recursive=True):
                sizes = (p.memory_full_info().pss if psutil.LINUX else p.memory_info().rss for p in (first, *children))
                peak = max(peak, sum(sizes))
    return peak
