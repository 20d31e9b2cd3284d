"""Locks between processes. The kernel frees one when its holder dies, so a killed job leaves none behind."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

from filelock import FileLock, Timeout

log = logging.getLogger(__name__)


@contextmanager
def first_free(files: Sequence[Path], waiting_for: str) -> Iterator[int]:
    """Lock one of `files`, as soon as any is free, and yield its index."""
    with ExitStack() as stack:
        for tried, file in enumerate(cycle(files)):
            if tried == len(files):
                log.info("waiting for %s", waiting_for)
            if tried >= len(files):
                time.sleep(0.5 / len(files))
            try:
                stack.enter_context(FileLock(file, blocking=False, fallback_to_soft=False))  # soft ones outlive kills
            except Timeout:
                continue
            except OSError as error:  # some cluster file systems are mounted without locks
                log.warning("going on without a lock: %s", error.strerror)
            break
        yield files.index(file)
