"""The encoder in 8 bits, through ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.models.events.frames import Frame
from bioglean.models.refine.network import RefineNetwork
from bioglean.neural.encoder import Encoder
from bioglean.neural.runtime.session import Session, in_threads


class Int8Encoder(Encoder):
    """Looks up the word-piece vectors in PyTorch, and runs the layers from an export, one window at a time."""

    def __init__(self, plain: Encoder, export: Path) -> None:
        super().__init__(plain.transformer, plain.tokenizer, plain.source)
        self._session = Session(export)

    def _states(self, inputs: Tensor, real: Tensor, layers: Sequence[int]) -> Tensor:
        if tuple(layers) != (-1,):
            raise ValueError("an export has only the last layer")
        windows = zip(inputs.numpy(), real.sum(1).tolist(), strict=True)
        outputs = in_threads(self._session.run, ({"vectors": window[None, :length]} for window, length in windows))
        return torch.from_numpy(np.concatenate([states[0] for states in outputs]))


class _Layers(nn.Module):
    def __init__(self, plain: Encoder) -> None:
        super().__init__()
        self.encoder = plain.transformer

    def forward(self, vectors: Tensor) -> Tensor:
        return self.encoder(inputs_embeds=vectors).last_hidden_state


@torch.no_grad()
def export_encoder(network: RefineNetwork, frames: Sequence[Frame], path: Path) -> None:
    """`frames` are those of training."""
    from bioglean.neural.runtime.export import export_int8, typical  # slow to import, and prediction does not need it

    feeds: list[dict[str, np.ndarray]] = []

    def record(_: nn.Module, __: object, named: dict[str, Tensor]) -> None:
        feeds.extend({"vectors": window[None].numpy()} for window in named["inputs_embeds"])

    with network.encoder.transformer.register_forward_pre_hook(record, with_kwargs=True):
        for frame in typical(frames):
            network.read([frame], [frame.sentence.words])
    export_int8(_Layers(network.encoder), feeds, path)
