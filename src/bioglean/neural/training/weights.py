"""A network's weights in a model folder."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_model, save_model
from torch import nn

from bioglean.errors import InputError
from bioglean.neural.manifest import WEIGHTS


def save_weights(network: nn.Module, folder: Path) -> None:
    """Move `network` to the CPU and write it. On CUDA an LSTM's weights share a buffer, which safetensors refuses."""
    save_model(network.cpu(), str(folder / WEIGHTS))


def load_weights(network: nn.Module, folder: Path, device: torch.device) -> None:
    """Fill `network` from a model folder, and make it ready to predict."""
    try:
        load_model(network, folder / WEIGHTS)
    except (OSError, RuntimeError, SafetensorError) as error:
        raise InputError(folder / WEIGHTS, f"cannot load the weights: {error}") from None
    network.to(device).eval()
