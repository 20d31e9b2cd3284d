"""What a training job needs to know besides its data and settings."""

import hashlib
import json
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bioglean.files import read_json
from bioglean.jobs.digests import digest
from bioglean.jobs.runs import checkpoint_folder, parse_run
from bioglean.neural.manifest import ENCODER_SOURCE

_PACKAGES = ("torch", "transformers", "flair", "gensim", "scikit-learn", "numpy")


@dataclass(frozen=True)
class Run:
    seed: int = 1
    device: str = "auto"
    #: Where to save and resume. None trains without checkpoints.
    checkpoint: Path | None = None
    checkpoint_seconds: float = 120.0
    #: Goes into the model's manifest.
    provenance: dict[str, Any] = field(default_factory=dict)
    #: In cross-validation, the fold whose training data it takes.
    fold: int | None = None


def run_of(snakemake: Any, seed: int) -> Run:
    """The run of a workflow job. It resumes only from a checkpoint of the same seed, code, settings and inputs."""
    fold = parse_run(name)[1] if (name := snakemake.wildcards.get("run")) else None
    config, inputs = dict(snakemake.params), list(map(Path, snakemake.input))
    code, device = config.pop("code"), config.pop("device", "cpu")
    seconds = config.pop("checkpoint_seconds", Run.checkpoint_seconds)
    hashes = {str(path): digest(path) for path in inputs}
    key = hashlib.sha256(json.dumps([seed, code, config, list(hashes.values())], sort_keys=True).encode())
    checkpoint = checkpoint_folder(Path(snakemake.output[0])) / f"{key.hexdigest()[:16]}.pt"
    sources = [read_json(file) for path in inputs for file in sorted(path.rglob(ENCODER_SOURCE))]
    provenance = {
        "bioglean": version("bioglean"),
        "code": code,
        "packages": {package: version(package) for package in _PACKAGES},
        "config": config,
        "seed": seed,
        "inputs": hashes,
        "encoders": {source["name"]: source["revision"] for source in sources},
    }
    return Run(seed, device, checkpoint, seconds, provenance, fold)
