"""ELMo's published options and HDF5 files to an embedding's folder."""

from collections.abc import Sequence
from pathlib import Path

import h5py
import torch
from pydantic import ValidationError
from safetensors.torch import save_file
from torch import Tensor

from bioglean.embeddings.elmo.network import ElmoNetwork
from bioglean.embeddings.elmo.options import Options
from bioglean.errors import BiogleanError, InputError
from bioglean.files import atomic_folder, sha256
from bioglean.formats.lines import read_text
from bioglean.neural.manifest import WEIGHTS, write_manifest


def convert_elmo(options_file: Path, weights_file: Path, layers: Sequence[int], folder: Path) -> None:
    """Layer 0 is the character CNN, twice over so as to be as wide as the others; -1 is the last LSTM."""
    options = _read_options(options_file)
    depth = options.lstm.n_layers
    if missing := [layer for layer in layers if not -depth - 1 <= layer <= depth]:
        raise BiogleanError(f"config: embeddings.elmo.layers: {options_file} has layers 0 to {depth}, not {missing[0]}")
    try:
        with h5py.File(weights_file) as stored:
            weights = _read_weights(stored, options)
    except OSError as error:
        raise InputError(weights_file, f"not a readable HDF5 file: {error}") from None
    for name, expected in ElmoNetwork(options).state_dict().items():
        if weights[name].shape != expected.shape:
            found, needed = tuple(weights[name].shape), tuple(expected.shape)
            raise InputError(weights_file, f"does not match {options_file}: {name} is {found}, not {needed}")
    with atomic_folder(folder) as draft:
        save_file({name: weight.contiguous() for name, weight in weights.items()}, draft / WEIGHTS)
        write_manifest(
            draft,
            "elmo",
            width=2 * options.lstm.projection_dim * len(layers),
            layers=list(layers),
            options=options.model_dump(mode="json"),
            provenance={"inputs": {str(path): sha256(path) for path in (options_file, weights_file)}},
        )


def _read_options(path: Path) -> Options:
    try:
        return Options.model_validate_json(read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        raise InputError(path, f"not ELMo's options: {cause}") from None


def _read_weights(stored: h5py.File, options: Options) -> dict[str, Tensor]:
    """The weights under `ElmoNetwork`'s names. TensorFlow's axes run in the opposite order to PyTorch's."""

    def read(name: str) -> Tensor:
        if name not in stored:
            raise InputError(stored.filename, f"it has no {name}, which ELMo's options call for")
        return torch.from_numpy(stored[name][()].T).float()

    weights = {"cnn.table.weight": read("char_embed").T}
    for number in range(len(options.char_cnn.filters)):
        weights[f"cnn.filters.{number}.weight"] = read(f"CNN/W_cnn_{number}").squeeze(-1)  # (channels, dim, size)
        weights[f"cnn.filters.{number}.bias"] = read(f"CNN/b_cnn_{number}")
    for number in range(options.char_cnn.n_highway):
        for part in ("transform", "carry"):
            weights[f"cnn.highways.{number}.{part}.weight"] = read(f"CNN_high_{number}/W_{part}")
            weights[f"cnn.highways.{number}.{part}.bias"] = read(f"CNN_high_{number}/b_{part}")
    weights["cnn.project.weight"], weights["cnn.project.bias"] = read("CNN_proj/W_proj"), read("CNN_proj/b_proj")
    for direction, stack in enumerate(("ahead", "back")):
        for depth in range(options.lstm.n_layers):
            theirs, ours = f"RNN_{direction}/RNN/MultiRNNCell/Cell{depth}/LSTMCell", f"{stack}.layers.{depth}"
            weights[f"{ours}.read.weight"], weights[f"{ours}.recur.weight"] = read(f"{theirs}/W_0").chunk(2, dim=-1)
            weights[f"{ours}.read.bias"] = read(f"{theirs}/B")
            weights[f"{ours}.project.weight"] = read(f"{theirs}/W_P_0")
    return weights
