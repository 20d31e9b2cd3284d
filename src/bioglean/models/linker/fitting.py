"""Training a ranker."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from bioglean.models.linker.ranker import PARTS
from bioglean.models.linker.settings import Linker


class Example(NamedTuple):
    #: (candidates, features), and which candidates are right. If none is, it is right to give none.
    features: np.ndarray
    right: list[bool]
    weight: float = 1.0


def fit(name: str, examples: Sequence[Example], width: int, settings: Linker, seed: int) -> dict[str, np.ndarray]:
    """Several networks, joined into one wider one that gives the mean of their scores."""
    torch.manual_seed(seed)
    first, bias, second, last = zip(
        *(_network(examples, width, settings) for _ in range(settings.networks)), strict=True
    )
    mean = np.concatenate(second, 1) / settings.networks, np.mean(last, 0)
    return dict(
        zip((f"{name}.{part}" for part in PARTS), (np.concatenate(first), np.concatenate(bias), *mean), strict=True)
    )


def _network(examples: Sequence[Example], width: int, settings: Linker) -> list[np.ndarray]:
    hidden, out = nn.Linear(width, settings.hidden), nn.Linear(settings.hidden, 1)
    parameters = [*hidden.parameters(), *out.parameters()]
    if examples := [example for example in examples if example.right]:
        features = torch.from_numpy(np.concatenate([example.features for example in examples]))  # (candidates, width)
        owner = torch.repeat_interleave(torch.tensor([len(example.right) for example in examples]))
        right = torch.tensor([each for example in examples for each in example.right])
        none = torch.tensor([float(not any(example.right)) for example in examples])  # (examples,)
        weight = torch.tensor([example.weight for example in examples])
        optimizer = torch.optim.Adam(parameters, lr=0.03)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, settings.steps)
        for _ in range(settings.steps):
            odds = out(hidden(features).tanh())[:, 0].clamp(-30, 30).exp()
            likelihood = none.index_add(0, owner, odds * right) / torch.ones_like(none).index_add(0, owner, odds)
            penalty = settings.decay * (hidden.weight.square().sum() + out.weight.square().sum())
            optimizer.zero_grad()
            ((penalty - (weight * likelihood.log()).sum()) / weight.sum()).backward()
            optimizer.step()
            schedule.step()
    return [parameter.detach().numpy() for parameter in parameters]
