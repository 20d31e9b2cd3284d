"""flair's `LanguageModel` to and from a folder of safetensors and JSON."""

from pathlib import Path
from typing import Any

from flair.data import Dictionary
from flair.models import LanguageModel
from safetensors.torch import load_file, save_file

from bioglean.files import atomic_folder
from bioglean.neural.manifest import WEIGHTS, read_manifest, write_manifest

#: The arguments of `LanguageModel` that are also its attributes. The manifest keeps flair's names for them.
_ARCHITECTURE = (
    "is_forward_lm",
    "hidden_size",
    "nlayers",
    "embedding_size",
    "nout",
    "document_delimiter",
    "dropout",
    "recurrent_type",
)


def new_language_model(symbols: list[str], **architecture: Any) -> LanguageModel:
    dictionary = Dictionary(add_unk=False)
    for symbol in symbols:
        dictionary.add_item(symbol)
    dictionary.add_unk = True  # unknown characters are number 0, whichever symbol stands there
    return LanguageModel(dictionary, **architecture)


def read_language_model(folder: Path, **changes: Any) -> LanguageModel:
    """Rebuild a stored model, in evaluation mode. `changes` replace arguments that leave its weights' shapes alone."""
    manifest = read_manifest(folder)
    model = new_language_model(manifest["alphabet"], **manifest["architecture"] | changes)
    model.load_state_dict(load_file(folder / WEIGHTS))
    return model.eval()


def write_language_model(model: LanguageModel, folder: Path, **fields: Any) -> None:
    """Store a model. `fields` go into its manifest."""
    architecture = {name: getattr(model, name) for name in _ARCHITECTURE} | {"has_decoder": model.decoder is not None}
    # Copies, since on a GPU the LSTM's weights are views of one buffer, which safetensors refuses.
    weights = {name: weight.to("cpu", copy=True) for name, weight in model.state_dict().items()}
    with atomic_folder(folder) as draft:
        save_file(weights, draft / WEIGHTS)
        write_manifest(draft, "charlm", architecture=architecture, **fields, alphabet=model.dictionary.get_items())
