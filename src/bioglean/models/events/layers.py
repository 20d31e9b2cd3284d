"""Layers that event models share."""

import torch
from torch import Tensor, nn


class DistanceEmbedding(nn.Module):
    """Signed distances, in buckets of 0, 1, 2-3, 4-7, and so on up to 256 and more."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.buckets = nn.Embedding(19, width)

    def forward(self, distances: Tensor) -> Tensor:
        edges = 2 ** torch.arange(9, device=distances.device)
        return self.buckets(9 + distances.sign() * torch.bucketize(distances.abs(), edges, right=True))
