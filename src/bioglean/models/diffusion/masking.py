"""Masked (absorbing) diffusion over a batch of square tables."""

from collections.abc import Callable

import torch
from torch import Tensor


def training_masks(cells: Tensor) -> tuple[Tensor, Tensor]:
    """Mask each table's `cells`, (B, N, N), to a level t ~ U(0, 1); and the complement, which is a draw at 1 - t.

    With both, one pass of the encoder trains every cell once.
    """
    masked = torch.rand(cells.shape, device=cells.device) < torch.rand(len(cells), 1, 1, device=cells.device)
    return cells & masked, cells & ~masked


def restore(
    denoise: Callable[[Tensor, Tensor], Tensor],
    blank: Tensor,
    cells: Tensor,
    steps: int,
    broken_rows: Callable[[Tensor], Tensor] | None = None,
) -> Tensor:
    """Run the reverse process, and give each cell's probabilities, (B, N, N, L), as of the step that fixed it.

    All `cells` start masked, and the others keep their value in `blank`. `denoise(table, masked)` predicts the clean
    table from the cells that are not masked. Rows that `broken_rows(table)` names, (B, N), are masked again.
    """
    table, masked, times = blank, cells, _fixing_times(cells.shape[1]).to(cells.device)
    for step in range(1, steps + 1):
        table = torch.where(masked[..., None], denoise(table, masked), table)
        masked = cells & (times >= step / steps)
        if broken_rows and step < steps:
            masked |= cells & broken_rows(table)[..., None]
    return table


def _fixing_times(size: int) -> Tensor:
    """When each cell is fixed, in [0, 1): as even as a uniform draw, but a function of the cell's place alone.

    This is the R2 low-discrepancy sequence. A random draw would make a sentence's result depend on its batch.
    """
    index = torch.arange(size, dtype=torch.float64)
    return (0.5 + index[:, None] * 0.7548776662466927 + index * 0.5698402909980532) % 1
