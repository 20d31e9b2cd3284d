"""A U-Net over tables of unequal sizes. Padding reaches no real cell, so a table's batch cannot change its result."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from bioglean.models.diffusion.layers import convolve


class _Block(nn.Module):
    """Two 3x3 convolutions, each normalised cell by cell. The output is never negative, and is zero in the padding."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.convolutions = nn.ModuleList(nn.Conv2d(width, outputs, 3, padding=1) for width in (inputs, outputs))
        self.norms = nn.ModuleList(nn.LayerNorm(outputs) for _ in range(2))

    def forward(self, table: Tensor, real: Tensor) -> Tensor:
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            table = F.relu(norm(convolve(convolution, table, real)))
        return table * real[..., None]


class UNet(nn.Module):
    def __init__(self, channels: int, depth: int) -> None:
        super().__init__()
        self.down = nn.ModuleList(_Block(channels, channels) for _ in range(depth))
        self.bottom = _Block(channels, channels)
        self.up = nn.ModuleList(_Block(2 * channels, channels) for _ in range(depth))
        self.pool = nn.MaxPool2d(2, ceil_mode=True)

    def forward(self, table: Tensor, real: Tensor) -> Tensor:
        """(B, E, E, channels) to the same shape. `real`, (B, E, E), is false in the padding."""
        skips = []
        for block in self.down:
            table = block(table, real)
            skips.append((table, real))
            table, real = convolve(self.pool, table, real), real[:, ::2, ::2]
        table = self.bottom(table, real)
        for block, (skip, real) in zip(self.up, reversed(skips), strict=True):
            coarse = torch.arange(skip.shape[1], device=skip.device) // 2
            table = block(torch.cat([skip, table[:, coarse][:, :, coarse]], dim=-1), real)
        return table
