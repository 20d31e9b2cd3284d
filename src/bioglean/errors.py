"""Failures that the user can mend. Commands and jobs print these without a traceback."""

from pathlib import Path


class BiogleanError(Exception):
    """A failure whose message says all that the user needs."""


class InputError(BiogleanError):
    """A fault in a file, shown as `path:line: cause`."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.path, self.cause, self.line = path, cause, line
