"""Locks between processes. The kernel frees one when its holder dies, so a killed job leaves none behind."""

import fcntl
import logging
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

log = logging.getLogger(__name__)


@contextmanager
def first_free(files: Sequence[Path], waiting_for: str) -> Iterator[int]:
    """Lock one of `files`, as soon as any is free, and yield its index."""
    with ExitStack() as stack:
        handles = []
        for file in files:
            handles.append(os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666))
            stack.callback(os.close, handles[-1])
        said = False
        while (index := next((at for at, handle in enumerate(handles) if _take(handle)), None)) is None:
            if not said:
                log.info("waiting for %s", waiting_for)
                said = True
            time.sleep(0.5)
        yield index


def _take(handle: int) -> bool:
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError as error:  # some cluster file systems are mounted without locks
        log.warning("going on without a lock: %s", error.strerror)
    return True
