"""The names of runs: `seed1`, or `seed1-fold3` in cross-validation; and where their checkpoints go."""

from pathlib import Path


def run_name(seed: int, fold: int | None = None) -> str:
    return f"seed{seed}" if fold is None else f"seed{seed}-fold{fold}"


def parse_run(name: str) -> tuple[int, int | None]:
    """A run's seed and fold."""
    seed, _, fold = name.removeprefix("seed").partition("-fold")
    return int(seed), int(fold) if fold else None


def checkpoint_folder(output: Path) -> Path:
    """For `results/<preset>/x`, `results/<preset>/checkpoints/x`. It is no output, so a failure does not wipe it."""
    return Path(*output.parts[:2], "checkpoints", *output.parts[2:])
