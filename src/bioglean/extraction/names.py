"""The names that findings give for the models that found them."""

import re
from collections.abc import Sequence
from pathlib import Path


def model_names(folders: Sequence[Path]) -> dict[str, Path]:
    """A folder's own name or, for one that the workflow wrote, `chemprot/fast/seed1`. Namesakes go by their paths."""
    given = {folder.resolve(): folder for folder in folders}
    short = ["/".join(path.parts[-3 if re.match(r"seed\d", path.name) else -1 :]) for path in given]
    return dict(zip(short if len(set(short)) == len(short) else map(str, given.values()), given.values(), strict=True))
