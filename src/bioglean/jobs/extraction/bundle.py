"""A tagger and a relation model in one small folder: how the ready model is made."""

import shutil
from pathlib import Path

from bioglean.files import atomic_folder
from bioglean.neural.manifest import MODEL, TAGGER, write_manifest
from bioglean.neural.slots.packing import pack, unpack_vocabulary


def write_bundle(tagger: Path, model: Path, out: Path) -> None:
    with atomic_folder(out) as draft:
        pack(tagger, draft / TAGGER)
        pack(model, draft / MODEL)
        write_manifest(draft, "bundle")


def fetch_bundle(bundle: Path, out: Path) -> None:
    """Copy a bundle and add what it loads by name, so that later jobs need no network."""
    with atomic_folder(out) as draft:
        shutil.copytree(bundle, draft, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for part in (TAGGER, MODEL):
            unpack_vocabulary(draft / part)
