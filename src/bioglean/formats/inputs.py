"""Which reader a path calls for."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.chemprot import find_table, read_chemprot, read_predictions
from bioglean.formats.gad import MASKS, read_gad
from bioglean.formats.jsonl import read_jsonl
from bioglean.formats.lines import read_lines, read_text
from bioglean.formats.standoff import files_by_id, read_a2, read_standoff


def read(path: Path | str) -> Iterator[Document]:
    """The documents of a ChemProt or standoff folder, or of a file whose suffix names its format."""
    path = _existing(path)
    if path.is_dir():
        return _read_folder(path)
    if path.suffix.lower() not in _READERS:
        known = f"{', '.join(_READERS)} files, and ChemProt and standoff folders"
        raise InputError(path, f"the name does not say what format this is; bioglean reads {known}")
    return _READERS[path.suffix.lower()](path)


def read_answers(path: Path | str, gold: Sequence[Document]) -> Iterator[Document]:
    """Predictions for `gold`: in a shared task's own format, which holds no text, or as whole documents."""
    path = _existing(path)
    if path.is_dir():
        return read_a2(path, gold) if files_by_id(path, ".a2") or not any(path.iterdir()) else _read_folder(path)
    if path.suffix.lower() == ".a2":
        raise InputError(path, "give the folder that holds the .a2 files, not one of them")
    if _READERS.get(path.suffix.lower()) is read_jsonl or next(read_lines(path), (0, ""))[1].lstrip().startswith("{"):
        return read_jsonl(path)
    return read_gad(path) if _is_gad(path) else read_predictions(path)


def _existing(path: Path | str) -> Path:
    if not Path(path).exists():
        raise InputError(path, "there is no such file or folder")
    return Path(path)


def _read_folder(folder: Path) -> Iterator[Document]:
    if find_table(folder, "abstracts") or find_table(folder, "entities"):
        return read_chemprot(folder)
    if any(files_by_id(folder, suffix) for suffix in (".txt", ".a1", ".a2")):
        return read_standoff(folder)
    inner = sorted(path.name for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
    hint = f"; give one of the folders in it, such as {inner[0]}" if inner else ""
    raise InputError(folder, f"neither ChemProt's tables nor .txt, .a1 or .a2 files are here{hint}")


def _read_table(path: Path) -> Iterator[Document]:
    if not _is_gad(path):
        raise InputError(path, f"not a GAD table: no row has {MASKS['GENE']}. For ChemProt, give the split's folder")
    return read_gad(path)


def _read_plain(path: Path) -> Iterator[Document]:
    yield Document(path.stem, read_text(path))


def _is_gad(path: Path) -> bool:
    return any(MASKS["GENE"] in line for _, line in read_lines(path))


_READERS: dict[str, Callable[[Path], Iterator[Document]]] = {
    ".jsonl": read_jsonl,
    ".ndjson": read_jsonl,
    ".json": read_jsonl,
    ".tsv": _read_table,
    ".csv": _read_table,
    ".txt": _read_plain,
}
