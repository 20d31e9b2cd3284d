"""Layers that both tables use. Tables are (B, N, N, channels)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from bioglean.models.diffusion.settings import Table
from bioglean.models.events.frames import Frame
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.device import device_of
from bioglean.neural.training.layers import BiLSTM, length_mask


class SentenceReader(nn.Module):
    """The encoder, then a BiLSTM."""

    def __init__(self, encoder: Encoder, entity_types: Sequence[str], settings: Table) -> None:
        super().__init__()
        self.encoder, self.width = encoder, 2 * settings.lstm
        self.entity_types = {name: index for index, name in enumerate(entity_types, 1)}
        self.marks = nn.Embedding(1 + len(entity_types), encoder.width, padding_idx=0)
        self.marks.weight.data *= 0.02  # the scale of the word-piece vectors
        self.lstm = BiLSTM(encoder.width, settings.lstm)
        self.dropout = nn.Dropout(settings.dropout)
        if settings.freeze_vocabulary:
            encoder.freeze_vocabulary()

    def forward(self, frames: Sequence[Frame], phrases: Sequence[str] = ()) -> tuple[Tensor, Tensor]:
        """The tokens, (B, N, width), and the encoder's vectors for the `phrases` that follow each sentence."""
        device, size = device_of(self), max(map(len, frames))
        marks = [[self.entity_types.get(frame.masked.get(at, ""), 0) for at in range(size)] for frame in frames]
        sentences = [frame.sentence.words for frame in frames]
        encoded = self.encoder(sentences, phrases, self.marks(torch.tensor(marks, device=device)))
        lengths = torch.tensor([len(frame) for frame in frames], device=device)
        return self.dropout(self.lstm(self.dropout(encoded.words), lengths)), encoded.phrases


class ConditionalLayerNorm(nn.Module):
    """Cell (i, j) is vector i, normalised, with a gain and a bias computed from vector j."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.condition = nn.Linear(width, 2 * width)

    def forward(self, vectors: Tensor) -> Tensor:
        gain, bias = self.condition(vectors)[:, None].chunk(2, dim=-1)  # (B, 1, N, width) each
        normalised = nn.functional.layer_norm(vectors, vectors.shape[-1:]).to(gain.dtype)
        return torch.addcmul(bias, normalised[:, :, None], 1 + gain)


def table_mask(lengths: Sequence[int], device: torch.device) -> Tensor:
    """(B, N, N): the cells that are not padding."""
    real = length_mask(torch.tensor(lengths, device=device), max(lengths))
    return real[:, :, None] & real[:, None, :]


def convolve(layer: nn.Module, table: Tensor, real: Tensor) -> Tensor:
    """Apply a 2D layer with the padding at zero, so that it looks the same as a table's edge."""
    # Always in float32: on a CPU, dilated depthwise convolutions in bfloat16 give wrong gradients (torch 2.13).
    with torch.autocast(table.device.type, enabled=False):
        planes = (table.float() * real[..., None]).permute(0, 3, 1, 2)
        # With the channels last in memory, cuDNN takes a depthwise convolution, and is slow at each new shape.
        return layer(planes.contiguous() if planes.is_cuda else planes).permute(0, 2, 3, 1)
