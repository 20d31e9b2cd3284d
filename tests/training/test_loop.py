import random

import pytest
import torch
from torch import nn

from bioglean.errors import BiogleanError
from bioglean.training import loop
from bioglean.training.batches import map_batches, shuffled_batches
from bioglean.training.layers import BiLSTM
from bioglean.training.run import Run, resumable
from bioglean.training.settings import Training

SETTINGS = Training(epochs=3, learning_rate=0.05, warmup_steps=2, averaging=0.9, precision="float32")
INPUTS = torch.randn(20, 4, generator=torch.Generator().manual_seed(0))


def train(run, stop_after=None, settings=SETTINGS):
    """Fit a small network with dropout, five steps an epoch. Gives its weights, the history, and the steps taken."""
    torch.manual_seed(0)
    model, steps = nn.Sequential(nn.Linear(4, 8), nn.Dropout(0.3), nn.Linear(8, 1)), []

    def error(rows):
        return (model(INPUTS[rows])[:, 0] - INPUTS[rows].sum(-1)).square().mean()

    def loss(rows):
        if len(steps) == stop_after:
            raise KeyboardInterrupt
        steps.append(rows)
        return error(rows)

    def batches(epoch, rng):
        return shuffled_batches(range(20), 4, lambda row: 0, rng)

    history = loop.fit(model, batches, loss, lambda: -error(slice(None)).item(), settings, run)
    return nn.utils.parameters_to_vector(model.parameters()).tolist(), history, len(steps)


@pytest.fixture
def checkpointed(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    return Run(checkpoint=tmp_path / "state.pt")


@pytest.mark.parametrize("stop_after", [1, 5, 7, 14])
def test_a_resumed_run_ends_as_an_unbroken_one(checkpointed, stop_after):
    with pytest.raises(KeyboardInterrupt):
        train(checkpointed, stop_after)
    weights, history, _ = train(Run())
    assert train(checkpointed) == (weights, history, 15 - stop_after)


def test_a_truncated_checkpoint_starts_again(checkpointed):
    with pytest.raises(KeyboardInterrupt):
        train(checkpointed, 7)
    checkpointed.checkpoint.write_bytes(checkpointed.checkpoint.read_bytes()[:500])
    assert train(checkpointed) == train(Run())


def test_the_seed_decides_the_result():
    assert train(Run(seed=1)) == train(Run(seed=1)) != train(Run(seed=2))


def test_the_best_epoch_is_kept_and_the_encoder_has_its_own_rate():
    model = nn.ModuleDict({"encoder": nn.Linear(1, 1, bias=False), "head": nn.Linear(1, 1, bias=False)})
    nn.utils.vector_to_parameters(torch.zeros(2), model.parameters())
    settings = Training(
        epochs=3,
        optimizer="sgd",
        learning_rate=0.5,
        encoder_learning_rate=0.125,
        weight_decay=0,
        warmup_steps=0,
        schedule="constant",
    )
    scores = iter([1.0, 3.0, 2.0])
    loop.fit(model, lambda *_: [0], lambda _: -sum(model.parameters()).sum(), scores.__next__, settings, Run())
    assert [weight.item() for weight in model.parameters()] == [0.25, 1.0]


def test_a_loss_that_is_not_finite_stops_training():
    with pytest.raises(BiogleanError, match="diverged"):
        train(Run(), settings=Training(optimizer="sgd", learning_rate=1e30, warmup_steps=0))


def test_a_checkpoint_belongs_to_its_seed_settings_and_inputs(tmp_path):
    def checkpoint(seed=1, code="a", data="x"):
        (tmp_path / "data").write_text(data)
        with resumable(tmp_path / "checkpoints", seed, "cpu", {"code": code}, [str(tmp_path / "data")]) as run:
            return run.checkpoint

    assert checkpoint() == checkpoint()
    assert len({checkpoint(), checkpoint(seed=2), checkpoint(code="b"), checkpoint(data="y")}) == 4


def test_batches_hold_every_item_once_and_results_keep_their_order():
    items = [random.Random(n).randrange(50) for n in range(333)]
    assert sorted(item for batch in shuffled_batches(items, 4, abs, random.Random(0)) for item in batch) == sorted(
        items
    )
    assert map_batches(lambda batch: [-item for item in batch], items, 4, abs, "") == [-item for item in items]


def test_the_bilstm_is_torchs_on_the_unpadded_sequence():
    torch.manual_seed(0)
    ours, theirs = BiLSTM(3, 5), nn.LSTM(3, 5, batch_first=True, bidirectional=True)
    reverse = {f"{name}_reverse": weight for name, weight in ours.back.state_dict().items()}
    theirs.load_state_dict({**ours.ahead.state_dict(), **reverse})
    vectors = torch.randn(2, 7, 3)
    torch.testing.assert_close(ours(vectors, torch.tensor([7, 4]))[1:, :4], theirs(vectors[1:, :4])[0])
