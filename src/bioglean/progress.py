"""Progress as log lines, which stay readable in a log file and when several jobs share a terminal."""

import logging
import time
from collections.abc import Iterable, Iterator, Sized
from datetime import timedelta
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


def track(items: Iterable[T], label: str, total: int | None = None, every: float = 30.0) -> Iterator[T]:
    """Yield the items, and say how far the work has come every `every` seconds."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    started = reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        now = time.monotonic()
        if now - reported >= every:
            reported = now
            if total:
                left = timedelta(seconds=round((now - started) / done * max(total - done, 0)))
                log.info("%s: %d/%d, %s left", label, done, total, left)
            else:
                log.info("%s: %d", label, done)
