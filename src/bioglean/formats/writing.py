"""Documents to any output: a file, a folder or standard output. Each writer is imported when it is called for."""

import gzip
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError
from bioglean.files import atomic
from bioglean.formats.losses import Losses
from bioglean.formats.names import OutputFormat
from bioglean.formats.source import STDIN

#: Where standard output is a file, replacing the target of /dev/stdout would lose what that file held.
_STDOUT = (Path("-"), Path("/dev/stdout"), Path("/dev/fd/1"))
_FOLDERS = ("brat", "standoff", "a2")
_SUFFIXES = {
    **dict.fromkeys(["", ".tsv", ".tab", ".txt"], "tsv"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".html", ".htm"], "html"),
    ".csv": "csv",
    ".xml": "bioc-xml",
    ".pubtator": "pubtator",
}
_NOT_STANDOFF = ("relations between concepts", "scores", "model names", "sections", "metadata fields")


class Writer:
    """Made before any work is done, so that an output that cannot be written is refused at once."""

    def __init__(self, out: Path | str | None, format: str | None = None, inputs: Iterable[Path] = ()) -> None:
        self.out = None if out is None or Path(out) in _STDOUT else Path(out)
        self._suffix = Path(self.out.name.lower().removesuffix(".gz")).suffix if self.out else ""
        if format is None and self._suffix not in _SUFFIXES:
            raise BiogleanError(f"{out}: the name does not say which format to write: name one with --to")
        self.format = format or _SUFFIXES[self._suffix]
        if self.format not in tuple(OutputFormat):
            raise BiogleanError(f"there is no output format {format!r}; there are {', '.join(OutputFormat)}")
        if self.out is None:
            if self.format in _FOLDERS:
                raise BiogleanError(f"{self.format} is a folder of files: name a new one with --out")
        elif self.format in _FOLDERS:
            if self.out.exists() and (not self.out.is_dir() or any(self.out.iterdir())):
                raise InputError(self.out, f"this exists already; {self.format} is written to a new or empty folder")
        elif self.out.is_dir():
            raise InputError(self.out, f"this is a folder, and {self.format} is written to a file")
        elif self.out.is_file() and any(_holds(path, self.out) for path in inputs):
            raise InputError(self.out, "this is among the inputs, and an input is never overwritten")

    def write(self, documents: Iterable[Document]) -> None:
        """A file or folder appears only when it is whole. Standard output gets each document as it comes."""
        losses = Losses()
        if self.out and self.format in _FOLDERS:
            self._folder(documents, self.out.resolve(), losses)
        else:
            with ExitStack() as stack:
                stream, documents = self._open(stack), iter(documents)
                first = list(islice(documents, 1))  # so that an input which fails at once leaves not even a header
                for chunk in filter(None, self._chunks(chain(first, documents), losses)):
                    stream.write(chunk.encode(errors="backslashreplace"))
                    if self.out is None:
                        stream.flush()
        losses.say(f"writing {self.format}")

    def _open(self, stack: ExitStack) -> IO[Any] | gzip.GzipFile:
        if self.out is None:
            return sys.stdout.buffer
        path = self.out
        if path.is_file() or not path.exists():  # else a device or a pipe
            path = stack.enter_context(atomic(path.resolve() if path.is_symlink() else path))
        file = stack.enter_context(path.open("wb"))
        if self.out.suffix.lower() == ".gz":
            return stack.enter_context(gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0))
        return file

    def _chunks(self, documents: Iterable[Document], losses: Losses) -> Iterator[str]:
        match self.format:
            case "jsonl":
                from bioglean.formats.annotations.jsonl import to_line

                return map(to_line, documents)
            case "chemprot":
                from bioglean.formats.chemprot import prediction_rows

                lacks = ("events", "relations between concepts", "scores", "model names")
                return map(prediction_rows, losses.without(documents, *lacks))
            case "html":
                from bioglean.formats.findings.review.page import page_chunks

                return page_chunks(documents, losses)
            case "pubtator":
                from bioglean.formats.annotations.pubtator import pubtator_chunks

                return pubtator_chunks(documents, losses)
            case "bioc-xml":
                from bioglean.formats.annotations.bioc_xml import bioc_xml_chunks

                return bioc_xml_chunks(documents, losses)
            case "bioc-json":
                from bioglean.formats.annotations.bioc_json import bioc_json_chunks

                return bioc_json_chunks(documents, losses)
        from bioglean.formats.findings.evidence import evidence_chunks, pair_chunks

        if self.format == "pairs":
            return pair_chunks(documents, "," if self._suffix == ".csv" else "\t", losses)
        return evidence_chunks(documents, "," if self.format == "csv" else "\t", losses)

    def _folder(self, documents: Iterable[Document], folder: Path, losses: Losses) -> None:
        from bioglean.formats.annotations.brat import write_brat
        from bioglean.formats.annotations.standoff_print import with_term_ids
        from bioglean.formats.file_names import as_files
        from bioglean.formats.standoff import write_a2, write_standoff

        documents = as_files(losses.without(documents, *_NOT_STANDOFF), losses)
        if self.format == "brat":
            write_brat(losses.without(documents, "marks that an entity is not given"), folder)
        else:
            documents = losses.without(documents, "database ids of entities that are not given")
            (write_a2 if self.format == "a2" else write_standoff)(map(with_term_ids, documents), folder)


def _holds(path: Path, file: Path) -> bool:
    """Whether reading `path` may mean reading `file`."""
    if path == STDIN:
        with suppress(OSError):  # standard input may be no file at all
            return os.path.samestat(os.fstat(sys.stdin.fileno()), file.stat())
        return False
    if path.is_dir():
        linked = (each.resolve() for each in path.rglob("*") if each.is_symlink())
        return any(map(file.resolve().is_relative_to, chain([path.resolve()], linked)))
    read = [path, path.with_suffix(".txt")] if path.suffix.lower() == ".ann" else [path]
    return any(each.exists() and each.samefile(file) for each in read)
