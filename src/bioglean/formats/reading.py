"""Documents from any input: a file, a folder or standard input. Each reader is imported when it is called for."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self

from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError
from bioglean.formats.annotations.gad import read_gad
from bioglean.formats.annotations.jsonl import read_jsonl
from bioglean.formats.annotations.pubtator import read_pubtator
from bioglean.formats.chemprot import read_chemprot
from bioglean.formats.lines import NOT_TEXT, STRICT, Options, read_text
from bioglean.formats.losses import Losses
from bioglean.formats.names import InputFormat
from bioglean.formats.recognise import file_format, folder_format
from bioglean.formats.records.table import Columns, read_table
from bioglean.formats.source import STDIN, Source, opened

if TYPE_CHECKING:
    from bioglean.formats.settings import Reading

#: The formats that are folders, each with the endings of its files.
_CORPORA = {
    "chemprot": (".tsv", ".tsv.gz"),
    "standoff": (".txt", ".a1", ".a2"),
    "brat": (".txt", ".ann", ".conf"),
}
_XML = ("xml", "pubmed", "jats", "bioc-xml")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reader:
    #: None to recognise each input's format.
    format: str | None = None
    options: Options = STRICT
    columns: Columns = field(default_factory=Columns)

    @classmethod
    def of(cls, settings: "Reading", skip: Callable[[InputError], None], answers: bool = True) -> Self:
        columns = Columns(settings.text_column, settings.id_column)
        return cls(settings.format, Options(settings.encoding, skip, answers), columns)

    def read(self, paths: Iterable[Path | str]) -> Iterator[Document]:
        """Check at once that the inputs exist, and then read them as their documents are asked for."""
        inputs = [Path(path) for path in paths]
        if self.format not in (None, *InputFormat):
            raise BiogleanError(f"there is no input format {self.format!r}; there are {', '.join(InputFormat)}")
        try:
            "a".encode(self.options.encoding)
        except LookupError:
            raise BiogleanError(f"there is no encoding {self.options.encoding!r}; latin-1 and utf-16 are two") from None
        if inputs.count(STDIN) > 1:
            raise BiogleanError("standard input (-) can be read only once")
        for path in inputs:
            if path != STDIN and not path.exists():
                raise InputError(path, "there is no such file or folder")
        return (document for path in inputs for document in self._input(path))

    def _input(self, path: Path) -> Iterator[Document]:
        losses, passed = Losses(), list[Path]()
        found = False
        for document in self._walk(path, losses, passed, ()):
            found = True
            yield document
        losses.say(path)
        passed = [each for each in passed if not found or each.stem.upper() not in ("LICENSE", "README")]
        if passed and not found:
            self.options.skip(InputError(path, f"no documents were read here; {passed[0].name} was passed over"))
        elif passed:
            names = ", ".join(str(each.relative_to(path)) for each in passed[:5]) + (", …" if passed[5:] else "")
            log.warning("%s: passed over files of no format that is read here (%d): %s", path, len(passed), names)

    def _walk(self, path: Path, losses: Losses, passed: list[Path], above: tuple[Path, ...]) -> Iterator[Document]:
        """A fault that no reader could step over costs the rest of its file, and no more."""
        count = 0
        try:
            if path != STDIN and path.is_dir():
                yield from self._folder(path, losses, passed, above)
                return
            for document in self._file(path, losses, passed if above else None):
                count += 1
                yield document
        except OSError as error:
            self.options.skip(InputError(error.filename or path, error.strerror or str(error)))
        except InputError as fault:
            if self.options.skip is STRICT.skip:
                raise
            rest = f"; the rest of the file, after {count} documents, is not read" if count else ""
            self.options.skip(InputError(fault.path, fault.cause + rest, fault.line))

    def _folder(self, folder: Path, losses: Losses, passed: list[Path], above: tuple[Path, ...]) -> Iterator[Document]:
        if folder.resolve() in above:  # a link to a folder that is being read
            return
        entries = sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=_by_name)
        if not entries and not above:
            raise InputError(folder, "the folder is empty")
        kind = self.format or folder_format(folder)
        if kind in _CORPORA:
            if any(path.name.lower().endswith(_CORPORA[kind]) for path in entries):
                yield from self._corpus(folder, kind, losses)
            passed += [path for path in entries if not path.name.lower().endswith(_CORPORA[kind]) and path.is_file()]
            entries = [path for path in entries if path.is_dir()]
        for path in entries:
            if path.name != "__MACOSX":
                yield from self._walk(path, losses, passed, (*above, folder.resolve()))

    def _corpus(self, folder: Path, kind: str, losses: Losses) -> Iterator[Document]:
        if kind == "chemprot":
            return read_chemprot(folder, self.options)
        from bioglean.formats.annotations.brat import read_brat
        from bioglean.formats.standoff import read_standoff

        return read_brat(folder, self.options, losses) if kind == "brat" else read_standoff(folder, self.options)

    def _file(self, path: Path, losses: Losses, passed: list[Path] | None) -> Iterator[Document]:
        """A file of no known format is a fault where the user named it, and is `passed` over in a folder."""
        if path.suffix.lower() == ".ann" and self.format in (None, "brat"):
            from bioglean.formats.annotations.brat import brat_document

            yield brat_document(path.with_suffix(".txt"), path, self.options, losses)
            return
        if self.format in _CORPORA or (not self.format and path.suffix.lower() in (".a1", ".a2")):
            raise InputError(path, f"{self.format or 'standoff'} is a folder of files: give the folder")
        with opened(path) as source:
            kind = self.format or file_format(source, self.options.encoding, self.columns)
            if kind is None and passed is not None:
                passed.append(path)
            elif not source.head and kind != "text":
                log.warning("%s: the file is empty", source.path)
            else:
                yield from self._source(source, kind, losses)

    def _source(self, source: Source, kind: str | None, losses: Losses) -> Iterator[Document]:
        if kind in _XML:
            from bioglean.formats.xml_documents import read_xml

            return read_xml(source, kind, self.options, losses)
        if kind is None and source.name.suffix:
            raise InputError(source.path, "the format is not recognised: name it with --from, or see docs/formats.md")
        if "\0" in source.head.decode(self.options.encoding, errors="replace")[:64]:
            raise InputError(source.path, NOT_TEXT.replace("latin-1", "utf-16"))
        match kind:
            case "jsonl":
                return read_jsonl(source, self.options)
            case "pubtator":
                return read_pubtator(source, self.options, losses)
            case "gad":
                return read_gad(source, self.options)
            case "csv" | "tsv":
                return read_table(source, self.columns, self.options)
            case "bioc-json":
                from bioglean.formats.annotations.bioc_json import read_bioc_json

                return read_bioc_json(source, self.options, losses)
        return iter([Document(source.name.stem, read_text(source, self.options.encoding))])


def _by_name(path: Path) -> tuple[str, str]:
    return path.stem, path.suffix
