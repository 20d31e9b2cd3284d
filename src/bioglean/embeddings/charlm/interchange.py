"""Language models from and to flair's own files. Those are pickles, and nothing else in bioglean opens one."""

from pathlib import Path

from flair.models import LanguageModel

from bioglean.embeddings.charlm.settings import Direction
from bioglean.embeddings.charlm.store import read_language_model, write_language_model
from bioglean.errors import InputError
from bioglean.files import atomic, sha256


def import_flair(path: Path, direction: Direction, folder: Path) -> None:
    """Convert a flair language model to safetensors. Opening a pickle runs whatever code it holds."""
    try:
        model = LanguageModel.load_language_model(path)
    except Exception as error:  # unpickling the wrong file can raise anything
        raise InputError(path, f"not a flair language model: {type(error).__name__}: {error}") from None
    if model.is_forward_lm != (direction == "forward"):
        raise InputError(path, f"this is not a {direction} model, but it is named as embeddings.flair.{direction}")
    provenance = {"inputs": {str(path): sha256(path)}}
    write_language_model(model, folder, bits_per_character=None, history=[], provenance=provenance)


def export_flair(folder: Path, path: Path) -> None:
    """Write the file that `FlairEmbeddings(path)` loads."""
    with atomic(path) as draft:
        read_language_model(folder).save(draft)
