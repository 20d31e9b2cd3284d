"""`model.json`: the file that makes a folder of safetensors a model."""

from pathlib import Path
from typing import Any

from bioglean.errors import InputError
from bioglean.files import read_json, write_json

FORMAT_VERSION = 1
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
#: In an encoder's folder: the name and revision that it first came from.
ENCODER_SOURCE = "source.json"
#: A model of the kind `bundle` has these two model folders in it.
TAGGER, MODEL = "tagger", "model"


def write_manifest(folder: Path, kind: str, **fields: Any) -> None:
    """Describe a model: its kind, and its labels, settings, provenance and training history where it has them."""
    write_json(folder / MANIFEST, {"version": FORMAT_VERSION, "kind": kind, **fields})


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(folder, f"not a model folder: it has no {MANIFEST}")
    try:
        manifest = read_json(path)
    except ValueError as error:
        raise InputError(path, f"not valid JSON: {error}") from None
    if not isinstance(manifest, dict) or "kind" not in manifest or not isinstance(manifest.get("version"), int):
        raise InputError(path, "not a bioglean model: it needs a version and a kind")
    if manifest["version"] > FORMAT_VERSION:
        raise InputError(path, f"format version {manifest['version']} is from a later bioglean; upgrade to open it")
    return manifest
