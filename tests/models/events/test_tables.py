"""The two networks, untrained: what reaches a cell and what does not."""

import pytest
import torch
from event_samples import TRAINING

from bioglean.models.diffusion.argument_table import ArgumentTable, role_name
from bioglean.models.diffusion.settings import Arguments, Triggers
from bioglean.models.diffusion.trigger_table import TriggerTable
from bioglean.models.events.frames import make_frames
from bioglean.models.events.schema import Schema
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.layers import DistanceEmbedding

SCHEMA = Schema.learn(TRAINING)
FRAMES = make_frames(TRAINING[:4], SCHEMA, mask_entities=True)


@pytest.fixture(params=["triggers", "arguments"])
def logits(request, tiny_encoder):
    """A function from frames, one label for every cell, and whether the cells are masked, to the logits."""
    torch.manual_seed(0)
    kind, settings = (TriggerTable, Triggers()) if request.param == "triggers" else (ArgumentTable, Arguments())
    table = kind(Encoder.pretrained(tiny_encoder), SCHEMA, settings).eval()

    @torch.no_grad()
    def compute(frames, label, masked):
        grid = table._grid(frames)
        labels = torch.full_like(grid.biaffine if kind is TriggerTable else grid.real.long(), label)
        return table._logits(grid, labels, torch.full_like(grid.real, masked))

    return compute


def test_padding_reaches_no_cell(logits):
    for together, frame in zip(logits(FRAMES, 1, False), FRAMES, strict=True):
        [alone] = logits([frame], 1, False)
        torch.testing.assert_close(together[: len(alone), : len(alone)], alone, atol=1e-5, rtol=1e-6)


def test_a_cell_shows_its_label_only_when_it_is_not_masked(logits):
    assert torch.equal(logits(FRAMES, 0, True), logits(FRAMES, 1, True))
    assert not torch.equal(logits(FRAMES, 0, False), logits(FRAMES, 1, False))


def test_role_names_are_the_papers():
    roles = ["Theme", "Theme2", "Theme4", "Site2", "CSite", "AtLoc", "ToLoc"]
    names = ["Theme", "Second Theme", "Fourth Theme", "Second Site", "Cause Site", "At Location", "To Location"]
    assert [role_name(role, Arguments().role_names) for role in roles] == names


def test_distances_fall_into_signed_powers_of_two():
    layer = DistanceEmbedding(1)
    layer.buckets.weight.data = torch.arange(-9.0, 10.0)[:, None]
    distances = torch.tensor([0, 1, 2, 3, 4, 7, 8, 255, 256, 9000, -1, -5, -9000])
    assert layer(distances).flatten().tolist() == [0, 1, 2, 2, 3, 3, 4, 8, 9, 9, -1, -3, -9]
