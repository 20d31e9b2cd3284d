"""Getting a corpus's original files, from the mirror or from their address, and verifying them."""

import hashlib
import logging
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from itertools import product
from pathlib import Path, PurePosixPath

import pooch
import requests

from bioglean.corpora.corpus import Archive, Files, Zips
from bioglean.corpora.registry import CORPORA
from bioglean.errors import BiogleanError, InputError
from bioglean.files import atomic_folder, sha256, visible_files
from bioglean.progress import track

log = logging.getLogger(__name__)


def download_corpus(name: str, folder: Path | str, mirror: Path | str | None = None, retries: int = 3) -> None:
    """Make `folder`, laid out as the mirror's folder of this name is. What the mirror holds is not downloaded."""
    if mirror and not Path(mirror).is_dir():
        raise InputError(mirror, "the mirror (`mirror:` in the config, or BIOGLEAN_MIRROR) is not a folder")
    source, held = CORPORA[name].source, Path(mirror, name) if mirror else None
    assert isinstance(source, Files | Zips | Archive)
    with atomic_folder(Path(folder)) as draft:
        try:
            if isinstance(source, Files):
                _get_files(source, draft, held, retries)
            elif isinstance(source, Zips):
                _get_zips(source, draft, held, retries)
            elif held and held.is_dir():
                _copy_folders(source, held, draft)
            else:
                _get_archive(source, draft, retries)
        except _DownloadError as error:
            raise BiogleanError(
                f"{error}\nTo do without the download, put the corpus in a folder named {name}, and name that "
                "folder's parent as `mirror:` in the config or in BIOGLEAN_MIRROR."
            ) from None
    log.info("%s: every checksum is right. Its terms: %s", name, CORPORA[name].terms)


def standoff_digest(folder: Path) -> str:
    """The SHA-256 of what `sha256sum` prints for the folder's .a1, .a2 and .txt files, in order of name."""
    files = [path for path in visible_files(folder) if path.suffix in (".a1", ".a2", ".txt")]
    return hashlib.sha256("".join(f"{sha256(path)}  {path.name}\n" for path in files).encode()).hexdigest()


class _DownloadError(Exception):
    def __init__(self, address: str, cause: object) -> None:
        super().__init__(f"cannot download {address}: {cause}")


def _get_files(source: Files, target: Path, held: Path | None, retries: int) -> None:
    for name in track(_not_mirrored(source.checksums, target, held), "files"):
        _fetch(source.address + name, target / name, retries, source.checksums[name])


def _get_zips(source: Zips, target: Path, held: Path | None, retries: int) -> None:
    missing = _not_mirrored(source.checksums, target, held)
    for address in source.addresses if missing else ():
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            _fetch(address, Path(scratch, "corpus.zip"), retries)
            try:
                with zipfile.ZipFile(Path(scratch, "corpus.zip")) as archive:
                    for member, name in product(archive.namelist(), missing):
                        if f"/{member}".endswith(f"/{name}"):
                            _copy(Path(archive.extract(member, scratch)), target / name)
                            _verify_file(target / name, source.checksums[name])
            except (zipfile.BadZipFile, EOFError, zlib.error):
                raise _DownloadError(address, "what came is not a whole .zip archive") from None
            except InputError as error:
                raise _DownloadError(address, f"{Path(error.path).name}: {error.cause}") from None
    if absent := [name for name in missing if not (target / name).exists()]:
        raise _DownloadError(", ".join(source.addresses), f"there is no {absent[0]} in it")


def _not_mirrored(checksums: dict[str, str], target: Path, held: Path | None) -> list[str]:
    """Copy the files that the mirror holds, and name the others."""
    for name, checksum in checksums.items():
        if held and (held / name).is_file():
            _verify_file(held / name, checksum)
            _copy(held / name, target / name)
    return [name for name in checksums if not (target / name).exists()]


def _get_archive(source: Archive, target: Path, retries: int) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        packed, unpacked = Path(scratch, "corpus.tar.gz"), Path(scratch, "unpacked")
        _fetch(source.address, packed, retries)
        try:
            with tarfile.open(packed) as archive:
                for member in archive:
                    parts = PurePosixPath(member.name).parts
                    if member.isfile() and parts[1:2] == (source.inside,):
                        archive.extract(member.replace(name="/".join(parts[2:])), unpacked, filter="data")
            _copy_folders(source, unpacked, target)
        except (tarfile.TarError, EOFError, zlib.error):
            raise _DownloadError(source.address, "what came is not a whole .tar.gz archive") from None
        except InputError as error:
            raise _DownloadError(source.address, f"{Path(error.path).name}: {error.cause}") from None


def _copy_folders(source: Archive, origin: Path, target: Path) -> None:
    for name, checksum in source.checksums.items():
        if not (origin / name).is_dir():
            raise InputError(origin / name, "this folder of the corpus is missing")
        _verify(origin / name, standoff_digest(origin / name), checksum)
        for path in visible_files(origin / name):
            _copy(path, target / path.relative_to(origin))


def _fetch(address: str, path: Path, retries: int, checksum: str = "") -> None:
    def download(address: str, draft: str, store: pooch.Pooch) -> None:
        pooch.HTTPDownloader()(address, draft, store)
        try:
            if checksum:
                _verify_file(Path(draft), checksum)
        except InputError as error:
            raise ValueError(error.cause) from None  # on which pooch tries again

    store = pooch.create(
        path.parent, "", registry={path.name: None}, urls={path.name: address}, retry_if_failed=retries
    )
    try:
        store.fetch(path.name, downloader=download)
    except (requests.RequestException, ValueError) as error:
        raise _DownloadError(address, error) from None


def _verify_file(path: Path, expected: str) -> None:
    """A copy with other line ends reads the same, and so passes."""
    lines = path.read_bytes().replace(b"\r\n", b"\n")
    if all(hashlib.sha256(lines.replace(b"\n", end)).hexdigest() != expected for end in (b"\n", b"\r\n")):
        _verify(path, sha256(path), expected)


def _verify(path: Path, found: str, expected: str) -> None:
    if found != expected:
        raise InputError(path, f"wrong checksum: its SHA-256 is {found}, but the published corpus has {expected}")


def _copy(origin: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(origin, target)
