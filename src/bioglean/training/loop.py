"""The training loop. Stopped at any moment, it resumes to the weights that an unbroken run gives."""

import logging
import math
import pickle
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from bioglean.errors import BiogleanError
from bioglean.files import atomic
from bioglean.progress import track
from bioglean.training.device import device_of, has_bfloat16
from bioglean.training.run import Run
from bioglean.training.settings import Training

Batch = TypeVar("Batch")
CHECKPOINT_SECONDS = 120.0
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
    on development data, higher being better. Parameters below an attribute named `encoder` train at the encoder's
    rate. Returns the epoch, loss and score of every epoch.
    """
    device = device_of(model)
    mixed = settings.precision == "auto" and has_bfloat16(device)
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    weights = list(trained.values())
    optimizer = _optimizer(trained, settings)
    average = [weight.detach().clone() for weight in weights] if settings.averaging else []
    best: list[Tensor] = []
    at = _Position()

    if saved := _read_checkpoint(run):
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        average, best, at = [w.to(device) for w in saved["average"]], saved["best"], _Position(**saved["at"])
        log.info("resuming in epoch %d, after batch %d", at.epoch + 1, at.batch)
    saved_at = time.monotonic()

    while at.epoch < settings.epochs:
        epoch = batches(at.epoch, random.Random(f"{run.seed}/{at.epoch}"))
        model.train()
        for index in track(range(at.batch, len(epoch)), f"epoch {at.epoch + 1}/{settings.epochs}"):
            # Seeding each step leaves no generator state to save.
            torch.manual_seed(random.Random(f"{run.seed}/step/{at.step}").getrandbits(63))
            _set_rates(optimizer, settings, at.step, (at.epoch + index / len(epoch)) / settings.epochs)
            with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
                value = loss(epoch[index])
            optimizer.zero_grad()
            value.backward()
            if not math.isfinite(value.item() + nn.utils.clip_grad_norm_(weights, settings.clip).item()):
                raise BiogleanError(f"training diverged at step {at.step + 1}: lower the learning rate")
            optimizer.step()
            at.batch, at.step, at.loss = index + 1, at.step + 1, at.loss + value.item()
            if average:
                _update_average(average, weights, min(settings.averaging, at.step / (at.step + 9)))
            if run.checkpoint and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
                with atomic(run.checkpoint) as draft:
                    torch.save({**state, "average": average, "best": best, "at": asdict(at)}, draft)
                saved_at = time.monotonic()

        model.eval()
        _swap(weights, average)
        with torch.no_grad():
            result = {"epoch": at.epoch + 1, "loss": at.loss / len(epoch), "score": score()}
        if all(result["score"] >= earlier["score"] for earlier in at.history):
            best = [weight.detach().to("cpu", copy=True) for weight in weights]
        _swap(weights, average)
        log.info("epoch %d/%d: loss %.4f, score %.3f", at.epoch + 1, settings.epochs, result["loss"], result["score"])
        at = _Position(epoch=at.epoch + 1, step=at.step, history=[*at.history, result])

    _swap(weights, best)
    return at.history


def _optimizer(trained: dict[str, nn.Parameter], settings: Training) -> torch.optim.Optimizer:
    by_rate: dict[float, list[nn.Parameter]] = {}
    for name, weight in trained.items():
        rate = settings.encoder_learning_rate if "encoder" in name.split(".") else settings.learning_rate
        by_rate.setdefault(rate, []).append(weight)
    groups = [{"params": weights, "lr": rate, "peak": rate} for rate, weights in by_rate.items()]
    if settings.optimizer == "sgd":
        return torch.optim.SGD(groups, weight_decay=settings.weight_decay)
    return torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)


def _set_rates(optimizer: torch.optim.Optimizer, settings: Training, step: int, done: float) -> None:
    warmth = min((step + 1) / (settings.warmup_steps + 1), 1.0)
    for group in optimizer.param_groups:
        group["lr"] = group["peak"] * warmth * (1 - done if settings.schedule == "linear" else 1)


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


def _read_checkpoint(run: Run) -> dict[str, Any] | None:
    if not run.checkpoint or not run.checkpoint.exists():
        return None
    try:
        return dict(torch.load(run.checkpoint, map_location="cpu", weights_only=True))
    except (RuntimeError, EOFError, OSError, pickle.UnpicklingError):
        log.warning("%s is damaged; training starts again from the beginning", run.checkpoint)
        return None
