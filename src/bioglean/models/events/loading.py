"""Loading an event model of either kind."""

from pathlib import Path

from bioglean.models.diffusion.extractor import EventExtractor
from bioglean.models.refine.extractor import ARCHITECTURE, RefineExtractor
from bioglean.neural.manifest import read_manifest


def load_events(folder: Path | str, device: str = "auto", plain: bool = False) -> EventExtractor | RefineExtractor:
    """`plain` runs `refine` in PyTorch and float32, as the other models always are."""
    if read_manifest(Path(folder)).get("architecture") == ARCHITECTURE:
        return RefineExtractor.load(Path(folder), device, plain)
    return EventExtractor.load(Path(folder), device)
