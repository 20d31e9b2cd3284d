"""The saved state of an unfinished job."""

import logging
import time
import zipfile
from pathlib import Path
from typing import Any

import torch

from bioglean.files import atomic

log = logging.getLogger(__name__)


class Checkpoint:
    """Keeps the last two states, so that one damaged file costs one interval. With no path, it keeps nothing."""

    def __init__(self, path: Path | None, seconds: float = 120.0) -> None:
        self._paths = [path, path.with_suffix(".previous")] if path else []
        self._seconds, self._written = seconds, time.monotonic()

    @property
    def due(self) -> bool:
        return bool(self._paths) and time.monotonic() - self._written >= self._seconds

    def read(self) -> dict[str, Any] | None:
        for path in filter(Path.exists, self._paths):
            if _is_whole(path):
                return dict(torch.load(path, map_location="cpu", weights_only=True))
            log.warning("%s is damaged, and is set aside", path)
            path.replace(path.with_suffix(".damaged"))
        return None

    def write(self, state: dict[str, Any]) -> None:
        if not self._paths:
            return
        latest, previous = self._paths
        with atomic(latest) as draft:
            with draft.open("wb") as stream:  # given a path, torch hides why a write failed
                torch.save(state, stream)
            if latest.exists():
                latest.replace(previous)
        self._written = time.monotonic()


def _is_whole(path: Path) -> bool:
    """torch.save writes a zip file with checksums, but torch.load does not check them."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (zipfile.BadZipFile, EOFError):
        return False
