"""The presets, and where their jobs keep their state. `--help` imports this."""

from enum import StrEnum
from itertools import pairwise
from pathlib import Path


class Preset(StrEnum):
    demo = "demo"
    cpu = "cpu"
    paper = "paper"


PRESET_FILES = {preset.value: "config.yaml" if preset is Preset.demo else f"{preset}.yaml" for preset in Preset}
#: Locks and remembered hashes, in the working folder. Nothing is lost by deleting it between runs.
STATE = Path(".snakemake", "bioglean")


def within_results(path: Path) -> tuple[Path, Path]:
    """Split a job's file into its `results/<preset>`, with any prefix that a module gives it, and the rest."""
    end = max(at for at, (a, b) in enumerate(pairwise(path.parts), 2) if a == "results" and b in PRESET_FILES)
    return Path(*path.parts[:end]), Path(*path.parts[end:])


def checkpoint_folder(output: Path) -> Path:
    """For `results/<preset>/x`, `results/<preset>/checkpoints/x`. It is no output, so a failure does not wipe it."""
    results, rest = within_results(output)
    return results / "checkpoints" / rest
