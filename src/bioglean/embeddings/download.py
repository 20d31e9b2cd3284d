"""Getting a published model's file, from the mirror or from its address."""

import logging
import shutil
from pathlib import Path

import pooch
import requests

from bioglean.errors import BiogleanError
from bioglean.files import atomic, sha256

log = logging.getLogger(__name__)


def download_pretrained(address: str, path: Path, mirror: str | None = None) -> None:
    """Make `path`. A mirror holds the file under the same name, in a folder named as its own is."""
    place = Path(path.parent.name, path.name)
    held = Path(mirror, place) if mirror else None
    with atomic(path) as draft:
        if held and held.is_file():
            log.info("copying %s", held)
            shutil.copyfile(held, draft)
        else:
            log.info("downloading %s", address)
            try:
                pooch.HTTPDownloader(chunk_size=2**20)(address, str(draft), None)
            except requests.RequestException as error:
                raise BiogleanError(
                    f"cannot download {address}: {error}\nTo do without the download, put the file at {place} in the "
                    "folder that `mirror:` or BIOGLEAN_MIRROR names, or give its path in place of the address."
                ) from None
    log.info("%d bytes, SHA-256 %s", path.stat().st_size, sha256(path))
