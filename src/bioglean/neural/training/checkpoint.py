"""The saved state of an unfinished job."""

import logging
import time
import zipfile
from pathlib import Path
from typing import Any

import torch

from bioglean.files import atomic, discard_drafts
from bioglean.neural.training.run import Run

log = logging.getLogger(__name__)


class Checkpoint:
    """Keeps a run's last two states, so that one damaged file costs one interval."""

    def __init__(self, run: Run) -> None:
        self._paths = [run.checkpoint, run.checkpoint.with_suffix(".previous")] if run.checkpoint else []
        self._seconds, self._written = run.checkpoint_seconds, time.monotonic()

    @property
    def due(self) -> bool:
        return bool(self._paths) and time.monotonic() - self._written >= self._seconds

    def read(self) -> dict[str, Any] | None:
        for path in self._paths:
            discard_drafts(path)
            if not path.exists():
                continue
            if _is_whole(path):
                return dict(torch.load(path, map_location="cpu", weights_only=True))
            log.warning("%s is damaged; going back to the checkpoint before it, or to the start", path)
            path.replace(path.with_suffix(".damaged"))
        return None

    def write(self, state: dict[str, Any]) -> None:
        latest, previous = self._paths
        with atomic(latest) as draft:
            with draft.open("wb") as stream:  # given a path, torch hides why a write failed
                torch.save(state, stream)
            if latest.exists():
                latest.replace(previous)
        self._written = time.monotonic()

    def finish(self, state: dict[str, Any]) -> None:
        """Keep only `state`, the little that a finished run needs. A run too short for a checkpoint keeps nothing."""
        if any(map(Path.exists, self._paths)):
            self.write(state)
            self._paths[1].unlink(missing_ok=True)


def _is_whole(path: Path) -> bool:
    """torch.save writes a zip file with checksums, but torch.load does not check them."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except Exception:  # a damaged header can raise nearly anything
        return False
