"""The names of runs: `seed1`, or `seed1-fold3` in cross-validation; and where jobs keep their state."""

from itertools import pairwise
from pathlib import Path

PRESETS = ("demo", "cpu", "paper")
#: Locks and remembered hashes, in the working folder. Nothing is lost by deleting it between runs.
STATE = Path(".snakemake", "bioglean")


def run_name(seed: int, fold: int | None = None) -> str:
    return f"seed{seed}" if fold is None else f"seed{seed}-fold{fold}"


def parse_run(name: str) -> tuple[int, int | None]:
    """A run's seed and fold."""
    seed, _, fold = name.removeprefix("seed").partition("-fold")
    return int(seed), int(fold) if fold else None


def within_results(path: Path) -> tuple[Path, Path]:
    """Split a job's file into its `results/<preset>`, with any prefix that a module gives it, and the rest."""
    end = max(at for at, pair in enumerate(pairwise(path.parts), 2) if pair[0] == "results" and pair[1] in PRESETS)
    return Path(*path.parts[:end]), Path(*path.parts[end:])


def checkpoint_folder(output: Path) -> Path:
    """For `results/<preset>/x`, `results/<preset>/checkpoints/x`. It is no output, so a failure does not wipe it."""
    results, rest = within_results(output)
    return results / "checkpoints" / rest
