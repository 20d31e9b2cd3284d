"""Layers that the relation and event models share."""

import torch
from torch import Tensor, nn

from bioglean.neural.training.device import lstm_precision


def length_mask(lengths: Tensor, size: int) -> Tensor:
    """(B,) lengths to a (B, size) mask of the real positions."""
    return torch.arange(size, device=lengths.device) < lengths[:, None]


class BiLSTM(nn.Module):
    """A bidirectional LSTM that padding does not reach.

    It reverses each sequence within its own length instead of packing, which on a CPU loses the fused kernel.
    """

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(inputs, hidden, batch_first=True)
        self.back = nn.LSTM(inputs, hidden, batch_first=True)

    def forward(self, vectors: Tensor, lengths: Tensor | None) -> Tensor:
        """(B, N, inputs) to (B, N, 2 * hidden). What stands at padded positions means nothing.

        With no `lengths`, there is no padding.
        """
        with lstm_precision():
            ahead, _ = self.ahead(vectors.float())
            back, _ = self.back(_reversed(vectors, lengths).float())
        return torch.cat([ahead, _reversed(back, lengths)], dim=-1)


def _reversed(vectors: Tensor, lengths: Tensor | None) -> Tensor:
    if lengths is None:
        return vectors.flip(1)
    batch, size, _ = vectors.shape
    mirror = (lengths[:, None] - 1 - torch.arange(size, device=vectors.device)) % size
    starts = size * torch.arange(batch, device=vectors.device)[:, None]
    return vectors.flatten(0, 1).index_select(0, (starts + mirror).flatten()).view(vectors.shape)


class DistanceEmbedding(nn.Module):
    """Signed distances, in buckets of 0, 1, 2-3, 4-7, and so on up to 256 and more."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.buckets = nn.Embedding(19, width)

    def forward(self, distances: Tensor) -> Tensor:
        edges = 2 ** torch.arange(9, device=distances.device)
        return self.buckets(9 + distances.sign() * torch.bucketize(distances.abs(), edges, right=True))
