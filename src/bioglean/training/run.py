"""What a training job needs to know besides its data and settings."""

import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bioglean.files import sha256


@dataclass(frozen=True)
class Run:
    seed: int = 1
    device: str = "auto"
    #: Where to save and resume. None trains without checkpoints.
    checkpoint: Path | None = None
    #: Goes into the model's manifest.
    provenance: dict[str, Any] = field(default_factory=dict)


@contextmanager
def resumable(
    folder: Path | str, seed: int, device: str, params: Mapping[str, Any], inputs: Iterable[str]
) -> Iterator[Run]:
    """A run that resumes from `folder`, but only from a checkpoint of the same seed, parameters and inputs.

    `params` holds the settings and, as `code`, the hash of the code. The folder is removed when the block succeeds.
    """
    hashes = {str(path): sha256(Path(path)) for path in inputs}
    key = json.dumps([seed, dict(params), sorted(hashes.values())], sort_keys=True, default=str)
    checkpoint = Path(folder, hashlib.sha256(key.encode()).hexdigest()[:16] + ".pt")
    provenance = {"bioglean": version("bioglean"), "code": params.get("code"), "seed": seed, "inputs": hashes}
    yield Run(seed, device, checkpoint, provenance)
    shutil.rmtree(folder, ignore_errors=True)
