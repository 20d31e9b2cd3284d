"""What a training job needs to know besides its data and settings."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self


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

    def stage(self, name: str) -> Self:
        """With a checkpoint of its own."""
        path = self.checkpoint
        return replace(self, checkpoint=path and path.with_stem(f"{path.stem}-{name}"))

    def following(self, manifest: dict[str, Any]) -> dict[str, Any]:
        """Its provenance, where it goes on from the model of this manifest."""
        return {**self.provenance, "encoders": manifest["provenance"].get("encoders"), "first": manifest["provenance"]}
