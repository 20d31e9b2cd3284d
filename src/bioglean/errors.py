"""Failures that the user can mend. Commands and jobs print these without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import filterfalse
from pathlib import Path


class BiogleanError(Exception):
    """A failure whose message says all that the user needs."""


class InputError(BiogleanError):
    """A fault in a file, shown as `path:line: cause`."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.path, self.cause, self.line = path, cause, line


class LimitError(BiogleanError):
    """A document is past a model's stated limit. The others can go on."""


def require(*libraries: str) -> None:
    """Refuse to go on without libraries that the light install lacks."""
    for name in filterfalse(find_spec, libraries):
        raise BiogleanError(f'this needs {name}: in a checkout of bioglean, run pip install ".[train]"')


@contextmanager
def full_install() -> Iterator[None]:
    """Around what may import such a library."""
    try:
        yield
    except ModuleNotFoundError as error:
        require(*{(error.name or "bioglean").partition(".")[0]} - sys.stdlib_module_names)
        raise
