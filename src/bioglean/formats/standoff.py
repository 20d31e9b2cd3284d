"""BioNLP standoff: for each document a .txt, its given entities in an .a1, and the answer in an .a2."""

import tarfile
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError
from bioglean.files import atomic, atomic_folder
from bioglean.formats.annotations.standoff_parse import annotate
from bioglean.formats.annotations.standoff_print import a1_lines, a2_lines, with_term_ids
from bioglean.formats.lines import STRICT, Options, read_text


def read_standoff(folder: Path | str, options: Options = STRICT) -> Iterator[Document]:
    """A folder's documents, in order of name. One that has no .a2 has no events."""
    folder = Path(folder)
    texts, given, answers = (files_by_id(folder, suffix) for suffix in (".txt", ".a1", ".a2"))
    skip_orphans([*given.values(), *answers.values()], texts, options)
    if not texts:
        raise InputError(folder, "not a standoff folder: it has no .txt files")
    for name, path in texts.items():
        with options.document(path):
            if given and name not in given:
                raise ValueError(f"there is no {name}.a1 beside it, as there is for other texts")
            document = Document(name, read_text(path, options.encoding), marked=name in given)
            answer = answers.get(name) if options.answers else None
            yield annotate(document, given.get(name), answer, options.encoding, path)


def skip_orphans(annotations: Iterable[Path], texts: Container[str], options: Options) -> None:
    for name, path in {path.stem: path for path in annotations if path.stem not in texts}.items():
        options.skip(InputError(path, f"there is no {name}.txt beside it"))


def read_a2(folder: Path | str, documents: Iterable[Document]) -> Iterator[Document]:
    """Predictions from a folder of .a2 files alone. `documents` supply the texts and the given entities."""
    by_id = {document.id: document for document in documents}
    for name, path in files_by_id(Path(folder), ".a2").items():
        if name not in by_id:
            raise InputError(path, f"the gold has no document {name}")
        yield annotate(by_id[name].unannotated(), None, path)


def write_a2(documents: Iterable[Document], folder: Path | str) -> None:
    """Make `folder`, with an .a2 for every document. Given entities keep their ids; all else is numbered afresh."""
    with atomic_folder(Path(folder)) as draft:
        for document in documents:
            _write(draft, document, ".a2", "".join(a2_lines(document)))


def write_standoff(documents: Iterable[Document], folder: Path | str) -> None:
    """Make `folder`, with a .txt, an .a1 and an .a2 for every document."""
    with atomic_folder(Path(folder)) as draft:
        for document in map(with_term_ids, documents):
            _write(draft, document, ".txt", document.text)
            _write(draft, document, ".a1", "".join(a1_lines(document)))
            _write(draft, document, ".a2", "".join(a2_lines(document)))


def write_submission(a2_folder: Path | str, tar_gz_path: Path | str) -> None:
    """Pack .a2 files as the shared task takes them: a .tar.gz with no folders in it."""
    files = files_by_id(Path(a2_folder), ".a2")
    if not files:
        raise InputError(a2_folder, "there are no .a2 files to submit")
    with atomic(Path(tar_gz_path)) as draft, tarfile.open(draft, "w:gz", format=tarfile.GNU_FORMAT) as archive:
        for path in files.values():
            archive.add(path, arcname=path.name)


def files_by_id(folder: Path, suffix: str) -> dict[str, Path]:
    """The folder's files with this suffix, less hidden ones, by the document that they belong to."""
    paths = sorted(folder.iterdir(), key=lambda path: path.stem)
    return {path.stem: path for path in paths if path.suffix.lower() == suffix and not path.name.startswith(".")}


def _write(folder: Path, document: Document, suffix: str, content: str) -> None:
    name = document.id + suffix
    if name.startswith(".") or any(character in name for character in "/\\\0"):
        raise BiogleanError(f"the document id {document.id!r} cannot be the name of a file")
    if (folder / name).exists():
        raise BiogleanError(f"two documents have the id {document.id}, and standoff names its files by id")
    (folder / name).write_text(content, encoding="utf-8", newline="")
