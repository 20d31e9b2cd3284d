"""The corpora that the workflow knows. The Snakefile imports this module, so it imports nothing heavy."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Corpus:
    task: Literal["relations", "events"]
    format: Literal["chemprot", "gad", "standoff", "own"]
    #: The published splits, each with its subfolder. A cross-validated corpus has a subfolder for each fold instead.
    parts: dict[str, str]
    #: The split on which epochs are chosen. `tune` is held out of the published training set.
    selection: str
    #: The splits that have gold and are reported.
    scored: tuple[str, ...]
    #: The splits whose gold was never published.
    blind: tuple[str, ...] = ()
    folds: tuple[int | None, ...] = (None,)
    #: Where a demo corpus lies in the package. The others are downloaded.
    demo: Path | None = None

    @property
    def cross_validated(self) -> bool:
        return self.folds != (None,)


_DEMO = Path(__file__).parent / "demo"
_CHEMPROT = Corpus(
    task="relations",
    format="chemprot",
    parts={"train": "chemprot_training", "dev": "chemprot_development", "test": "chemprot_test_gs"},
    selection="dev",
    scored=("dev", "test"),
)
_GAD = Corpus(
    task="relations", format="gad", parts={}, selection="tune", scored=("tune", "test"), folds=tuple(range(1, 11))
)
_GE11 = Corpus(
    task="events",
    format="standoff",
    parts={"train": "train", "dev": "devel", "test": "test"},
    selection="tune",
    scored=("tune", "dev"),
    blind=("test",),
)

CORPORA: dict[str, Corpus] = {
    "chemprot": _CHEMPROT,
    "gad": _GAD,
    "ge11": _GE11,
    "cg13": replace(_GE11, parts={"train": "train", "dev": "devel"}, blind=()),
    "demo-chemprot": replace(_CHEMPROT, demo=_DEMO / "chemprot"),
    "demo-gad": replace(_GAD, folds=(1, 2), demo=_DEMO / "gad"),
    "demo-ge11": replace(_GE11, demo=_DEMO / "ge11"),
}


def own_corpus(task: Literal["relations", "events"], folds: int) -> Corpus:
    return replace(_GAD, task=task, format="own", folds=tuple(range(1, folds + 1)))
