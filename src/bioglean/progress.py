"""Progress as log lines, which stay readable in a log file and when several jobs share a terminal; or as bars."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tqdm import tqdm

T = TypeVar("T")
#: Set by a command that has the terminal to itself.
bars = False


class _Lines(tqdm):
    def display(self, msg: str | None = None, pos: Any = None) -> None:
        if msg is None:  # else it asks to erase the line
            logging.getLogger(__name__).info("%s", self.format_meter(**self.format_dict | {"ncols": 0}))


def track(items: Iterable[T], label: str, total: int | None = None, every: float = 30.0) -> Iterator[T]:
    """Yield the items, and say how far the work has come: on a bar, or in a line every `every` seconds."""
    meter, pause = (tqdm, 0.2) if bars else (_Lines, every)
    yield from meter(items, label, total, leave=False, unit="", delay=pause, mininterval=pause, miniters=1)
