"""The gold and the predictions that `evaluate` compares."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.chemprot import read_predictions
from bioglean.formats.lines import STRICT
from bioglean.formats.reading import Reader
from bioglean.formats.recognise import file_format, folder_format
from bioglean.formats.registry import INPUTS
from bioglean.formats.settings import Reading
from bioglean.formats.source import opened
from bioglean.formats.standoff import files_by_id, read_a2

#: What a table of predictions may be taken for.
_TABLES = (None, INPUTS["text"], INPUTS["tsv"], INPUTS["csv"])


def read(path: Path | str) -> Iterator[Document]:
    """A file, or the folder of one split. A folder of several splits would be scored as if they were one."""
    path = Path(path)
    if path.is_dir() and not folder_format(path):
        inner = sorted(each.name for each in path.iterdir() if each.is_dir() and not each.name.startswith("."))
        hint = f"; give one of the folders in it, such as {inner[0]}" if inner else ""
        raise InputError(path, f"neither ChemProt's tables nor .a1, .a2 or .ann files are here{hint}")
    return Reader(Reading()).read([path])


def read_answers(path: Path | str, gold: Sequence[Document]) -> Iterator[Document]:
    """Predictions for `gold`: in a shared task's own format, which holds no text, or as whole documents."""
    path = Path(path)
    if not path.exists():
        raise InputError(path, "there is no such file or folder")
    if path.is_dir():
        return read_a2(path, gold) if files_by_id(path, ".a2") or not any(path.iterdir()) else read(path)
    if path.suffix.lower() == ".a2":
        raise InputError(path, "give the folder that holds the .a2 files, not one of them")
    with opened(path) as source:
        kind = file_format(source, STRICT)
    return read_predictions(path) if kind in _TABLES else read(path)
