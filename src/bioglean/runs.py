"""The names of runs: `seed1`, or `seed1-fold3` in cross-validation."""


def run_name(seed: int, fold: int | None = None) -> str:
    return f"seed{seed}" if fold is None else f"seed{seed}-fold{fold}"


def parse_run(name: str) -> tuple[int, int | None]:
    """A run's seed and fold."""
    seed, _, fold = name.removeprefix("seed").partition("-fold")
    return int(seed), int(fold) if fold else None
