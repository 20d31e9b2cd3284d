"""One step of training: its precision, learning rates and clipping."""

import math
import re
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from bioglean.errors import BiogleanError
from bioglean.neural.training.device import as_in_training, device_of
from bioglean.neural.training.settings import Training


class DivergedError(BiogleanError):
    def __init__(self, step: int) -> None:
        super().__init__(f"training diverged at step {step}, where a value is NaN or infinite: lower the learning rate")


class Optimizer:
    """Parameters below an attribute named `encoder` train at the encoder's rate."""

    def __init__(self, model: nn.Module, settings: Training) -> None:
        trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
        self.weights, self._settings = list(trained.values()), settings
        self._precision = as_in_training(model, settings)
        self._scaler = torch.amp.GradScaler(device_of(model).type, enabled=self._precision.fast_dtype is torch.float16)
        by_rate: dict[float, list[nn.Parameter]] = {}
        depths = {name: _depth(name) for name in trained if "encoder" in name.split(".")}
        top = max(depths.values(), default=0)
        for name, weight in trained.items():
            rate = settings.learning_rate
            if name in depths:
                rate = settings.encoder_learning_rate * settings.layer_decay ** (top - depths[name])
            by_rate.setdefault(rate, []).append(weight)
        groups = [{"params": weights, "lr": rate, "peak": rate} for rate, weights in by_rate.items()]
        self._inner = (
            torch.optim.SGD(groups, weight_decay=settings.weight_decay)
            if settings.optimizer == "sgd"
            else torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)
        )

    def step(self, loss: Callable[[], Tensor], step: int, done: float) -> float:
        """Descend `loss`, and give its value. `step` counts from 0, and `done` is the share of training so far."""
        warmth = min((step + 1) / (self._settings.warmup_steps + 1), 1.0)
        for group in self._inner.param_groups:
            group["lr"] = group["peak"] * warmth * (1 - done if self._settings.schedule == "linear" else 1)
        with self._precision:
            value = loss()
        self._inner.zero_grad()
        self._scaler.scale(value).backward()
        self._scaler.unscale_(self._inner)
        norm = nn.utils.clip_grad_norm_(self.weights, self._settings.clip).item()
        # In float16 a scaled gradient may overflow. The scaler then skips the step, and scales less.
        if not math.isfinite(value.item()) or (not math.isfinite(norm) and self._scaler.get_scale() <= 1):
            raise DivergedError(step + 1)
        self._scaler.step(self._inner)
        self._scaler.update()
        return value.item()

    def state_dict(self) -> dict[str, Any]:
        return {"inner": self._inner.state_dict(), "scaler": self._scaler.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._inner.load_state_dict(state["inner"])
        if state["scaler"]:  # a run may resume on other hardware
            self._scaler.load_state_dict(state["scaler"])


def _depth(name: str) -> int:
    """Of a transformer's parameter: its layer, from 1, or 0 for the embeddings."""
    return 1 + int(match[1]) if (match := re.search(r"\.layers?\.(\d+)\.", name)) else 0
