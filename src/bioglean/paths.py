"""Where the installed workflow and ready model lie. Another Snakefile gives `SNAKEFILE` to its `module`."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
#: The folder of workflow/, config/, envs/ and profiles/: inside the package if from a wheel, else the checkout.
PROJECT = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parent.parent
SNAKEFILE = str(PROJECT / "workflow" / "Snakefile")
READY = _PACKAGE / "ready"
#: A few abstracts to try the ready model on.
EXAMPLES = _PACKAGE / "examples.tsv"


def in_home(path: Path | str) -> Path:
    """With a leading ~ spelt out. An unknown user's stays as it is, to be reported as a path that does not exist."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
