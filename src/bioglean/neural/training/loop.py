"""The training loop. Stopped at any moment, it resumes to the weights that an unbroken run gives."""

import logging
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TypeVar

import torch
from torch import Tensor, nn

from bioglean.neural.training.checkpoint import Checkpoint
from bioglean.neural.training.device import device_of
from bioglean.neural.training.optimizer import DivergedError, Optimizer
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training
from bioglean.progress import track

Batch = TypeVar("Batch")
log = logging.getLogger(__name__)


@dataclass
class _Position:
    """How far training has come."""

    epoch: int = 0
    batch: int = 0
    step: int = 0
    loss: float = 0.0  # summed over this epoch's batches
    history: list[dict[str, float]] = field(default_factory=list)


def fit(
    model: nn.Module,
    batches: Callable[[int, random.Random], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    score: Callable[[], float],
    settings: Training,
    run: Run,
) -> list[dict[str, float]]:
    """Train `model`, and leave it in evaluation mode with the weights of its best epoch.

    `batches(epoch, rng)` gives an epoch's batches, and takes all its randomness from `rng`. `score()` rates the model
    on development data, higher being better. Returns the epoch, loss and score of every epoch.
    """
    optimizer, checkpoint = Optimizer(model, settings), Checkpoint(run)
    weights = optimizer.weights
    average = [weight.detach().clone() for weight in weights] if settings.averaging else []
    best: list[Tensor] = []
    at = _Position()

    if saved := checkpoint.read():
        model.load_state_dict(saved["model"])
        at = _Position(**saved["at"])
        if at.epoch == settings.epochs:
            log.info("resuming after the last epoch")
            model.eval()
            return at.history
        optimizer.load_state_dict(saved["optimizer"])
        average, best = [weight.to(device_of(model)) for weight in saved["average"]], saved["best"]
        log.info("resuming in epoch %d, after batch %d", at.epoch + 1, at.batch)
    del saved

    while at.epoch < settings.epochs:
        epoch = batches(at.epoch, random.Random(f"{run.seed}/{at.epoch}"))
        model.train()
        for index in track(range(at.batch, len(epoch)), f"epoch {at.epoch + 1}/{settings.epochs}"):
            # Seeding each step leaves no generator state to save.
            torch.manual_seed(random.Random(f"{run.seed}/step/{at.step}").getrandbits(63))
            done = (at.epoch + index / len(epoch)) / settings.epochs
            at.loss += optimizer.step(partial(loss, epoch[index]), at.step, done)
            at.batch, at.step = index + 1, at.step + 1
            if average:
                _update_average(average, weights, min(settings.averaging, at.step / (at.step + 9)))
            if checkpoint.due:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
                checkpoint.write({**state, "average": average, "best": best, "at": asdict(at)})

        model.eval()
        _swap(weights, average)
        with torch.no_grad():
            result = {"epoch": at.epoch + 1, "loss": at.loss / len(epoch), "score": score()}
        if not (math.isfinite(result["score"]) and all(weight.isfinite().all() for weight in weights)):
            raise DivergedError(at.step)
        if all(result["score"] >= earlier["score"] for earlier in at.history):
            best = [weight.detach().to("cpu", copy=True) for weight in weights]
        _swap(weights, average)
        log.info("epoch %d/%d: loss %.4f, score %.3f", at.epoch + 1, settings.epochs, result["loss"], result["score"])
        at = _Position(epoch=at.epoch + 1, step=at.step, history=[*at.history, result])

    _swap(weights, best)
    checkpoint.finish({"model": model.state_dict(), "at": asdict(at)})
    return at.history


@torch.no_grad()
def _update_average(average: list[Tensor], weights: Sequence[Tensor], decay: float) -> None:
    for mean, weight in zip(average, weights, strict=True):
        mean.lerp_(weight, 1 - decay)


@torch.no_grad()
def _swap(weights: Sequence[Tensor], others: list[Tensor]) -> None:
    """Exchange the values of two lists of tensors. With no others, do nothing."""
    for weight, other in zip(weights, others, strict=False):
        held = weight.clone()
        weight.copy_(other)
        other.copy_(held)
