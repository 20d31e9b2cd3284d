import random

import pytest
import torch
from torch import nn

from bioglean.errors import BiogleanError
from bioglean.neural.training import loop, optimizer
from bioglean.neural.training.batches import map_batches, shuffled_batches
from bioglean.neural.training.layers import BiLSTM
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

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
def checkpointed(tmp_path):
    return Run(checkpoint=tmp_path / "state.pt", checkpoint_seconds=0)


@pytest.mark.parametrize("stop_after", [1, 5, 7, 14])
def test_a_resumed_run_ends_as_an_unbroken_one(checkpointed, stop_after):
    with pytest.raises(KeyboardInterrupt):
        train(checkpointed, stop_after)
    weights, history, _ = train(Run())
    assert train(checkpointed) == (weights, history, 15 - stop_after)


def cut_short(content):
    return content[:500]


def one_wrong_byte(content):
    at = content.index(b"optimizer")
    return content[:at] + b"O" + content[at + 1 :]


@pytest.mark.parametrize("damage", [cut_short, one_wrong_byte])
@pytest.mark.parametrize(("damaged", "steps_left"), [([".pt"], 9), ([".pt", ".previous"], 15)])
def test_a_damaged_checkpoint_gives_way_to_the_one_before(checkpointed, damage, damaged, steps_left):
    with pytest.raises(KeyboardInterrupt):
        train(checkpointed, 7)
    for path in map(checkpointed.checkpoint.with_suffix, damaged):
        path.write_bytes(damage(path.read_bytes()))
    assert train(checkpointed) == (*train(Run())[:2], steps_left)


def test_a_finished_run_is_not_trained_again(checkpointed):
    weights, history, _ = train(checkpointed)
    assert train(checkpointed) == (weights, history, 0)
    assert [path.name for path in checkpointed.checkpoint.parent.iterdir()] == ["state.pt"]


def test_float16_learns_as_float32_does_and_resumes_with_its_scale(checkpointed, monkeypatch):
    """The path of a GPU without bfloat16. The first steps overflow, and are skipped."""

    def as_in_training(_, settings):
        half = settings.precision == "auto"
        return torch.autocast("cpu", torch.float16 if half else torch.float32, enabled=half)

    monkeypatch.setattr("bioglean.neural.training.optimizer.as_in_training", as_in_training)
    settings = SETTINGS.model_copy(update={"precision": "auto", "epochs": 30})
    with pytest.raises(KeyboardInterrupt):
        train(checkpointed, 70, settings)
    weights, history, _ = train(Run(), settings=settings)
    assert train(checkpointed, settings=settings) == (weights, history, 80)
    assert history[0]["score"] < -1 < -0.3 < history[-1]["score"]
    assert weights != train(Run(), settings=settings.model_copy(update={"precision": "float32"}))[0]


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


def test_weights_that_overflow_at_the_last_step_are_not_kept():
    model = nn.Linear(1, 1)
    settings = Training(epochs=1, optimizer="sgd", learning_rate=3e38, warmup_steps=0)
    with pytest.raises(BiogleanError, match="diverged at step 1"):
        loop.fit(model, lambda *_: [0], lambda _: 4 * model.weight.sum(), lambda: 0.0, settings, Run())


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


def test_each_lower_layer_of_an_encoder_trains_more_slowly():
    model = torch.nn.Module()
    model.head, model.encoder = torch.nn.Linear(1, 1, bias=False), torch.nn.Module()
    model.encoder.embeddings = torch.nn.Linear(1, 1, bias=False)
    model.encoder.layer = torch.nn.ModuleList(torch.nn.Linear(1, 1, bias=False) for _ in range(2))
    before = [weight.item() for weight in model.parameters()]
    rates = {"learning_rate": 1, "encoder_learning_rate": 0.4, "layer_decay": 0.5}
    settings = Training(optimizer="sgd", weight_decay=0, warmup_steps=0, precision="float32", **rates)
    optimizer.Optimizer(model, settings).step(lambda: sum(weight.sum() for weight in model.parameters()), 0, 0)
    moved = [old - weight.item() for old, weight in zip(before, model.parameters(), strict=True)]
    assert moved == pytest.approx([1, 0.1, 0.2, 0.4], abs=1e-5)
