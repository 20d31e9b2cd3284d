"""The encoder in 8 bits, through ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.encoder import Encoder
from bioglean.runtime.session import Session, in_threads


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


def export_encoder(plain: Encoder, path: Path) -> None:
    from bioglean.runtime.export import export_int8  # slow to import, and prediction does not need it

    width = plain.transformer.get_input_embeddings().embedding_dim
    export_int8(_Layers(plain), {"vectors": torch.zeros(1, 7, width)}, path)
