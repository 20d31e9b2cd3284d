"""The frame around a workflow job: its log, and failures without tracebacks."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bioglean.errors import BiogleanError


@contextmanager
def job(log_file: str) -> Iterator[None]:
    """Send bioglean's messages to `log_file` and to the terminal, where the log's name tells the jobs apart."""
    path = Path(log_file)
    name = "/".join(path.with_suffix("").parts[3:])  # less results/<preset>/logs
    to_file = logging.FileHandler(path, encoding="utf-8")
    to_file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    to_terminal = logging.StreamHandler()
    to_terminal.setFormatter(logging.Formatter("[%(job)s] %(message)s", defaults={"job": name}))
    log = logging.getLogger("bioglean")
    log.handlers, log.propagate = [to_file, to_terminal], False
    log.setLevel(logging.INFO)
    try:
        yield
    except (BiogleanError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(1)
    except Exception:
        log.exception("unexpected error")
        sys.exit(1)
