import pytest
import torch

from bioglean.models.diffusion.masking import restore, training_masks

CELLS = torch.ones(1, 20, 20, dtype=torch.bool)


def run(steps, cells=CELLS, broken_rows=None):
    """Restore with a denoiser that writes the step's number. Gives the table, and the mask that each step saw."""
    masks = []

    def denoise(table, masked):
        masks.append(masked.clone())
        return torch.full_like(table, len(masks))

    return restore(denoise, torch.zeros(*cells.shape, 1), cells, steps, broken_rows)[..., 0], masks


@pytest.mark.parametrize("steps", [1, 2, 3, 10])
def test_each_step_fixes_an_equal_share_for_good(steps):
    table, masks = run(steps)
    assert masks[0].all()
    assert [(table == step).float().mean().item() for step in range(1, steps + 1)] == pytest.approx(
        [1 / steps] * steps, abs=0.02
    )
    assert all(torch.equal(masked, table >= step) for step, masked in enumerate(masks, 1))


def test_a_broken_row_is_masked_again():
    _, plain = run(3)
    _, masks = run(3, broken_rows=lambda table: (torch.arange(20) == 4)[None])
    assert not plain[2][0, 4].all()
    plain[2][0, 4] = True
    assert torch.equal(masks[2], plain[2])


def test_closed_cells_keep_their_value():
    cells = CELLS.triu()
    table, _ = run(3, cells, broken_rows=lambda table: torch.ones(1, 20, dtype=torch.bool))
    assert torch.equal(table > 0, cells)


def test_training_masks_every_cell_once_at_a_uniform_level():
    torch.manual_seed(0)
    cells = CELLS.triu().expand(2000, -1, -1)
    first, second = training_masks(cells)
    assert torch.equal(first.int() + second.int(), cells.int())
    levels = first.sum((1, 2)) / cells[0].sum()
    assert levels.quantile(torch.tensor([0.1, 0.5, 0.9])).tolist() == pytest.approx([0.1, 0.5, 0.9], abs=0.04)
