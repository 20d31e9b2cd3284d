"""A student's first weights: its teacher's, with fewer layers and narrower ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.errors import BiogleanError
from bioglean.neural.slots.network import SlotNetwork
from bioglean.neural.slots.settings import Student
from bioglean.neural.slots.vocabulary import Slots, Vocabulary


@torch.no_grad()
def thin(network: SlotNetwork, vocabulary: Vocabulary, sentences: Sequence[Slots], settings: Student) -> None:
    """In place. `sentences` are typical ones, by which the units are ranked."""
    config = network.encoder.config
    if not hasattr(config, "intermediate_size") or not hasattr(
        stack := getattr(network.encoder, "encoder", 0), "layer"
    ):
        raise BiogleanError(f"a student needs a teacher whose encoder is laid out as BERT is, not {config.model_type}")
    places = np.linspace(0, len(stack.layer) - 1, min(settings.layers, len(stack.layer))).round().astype(int)
    kept, seen = [stack.layer[at] for at in places.tolist()], dict[nn.Module, list[Tensor]]()
    hooks = [
        layer.intermediate.register_forward_hook(lambda part, _, units: seen.setdefault(part, []).append(units[0]))
        for layer in kept
    ]
    for slots in sentences:
        network.read(vocabulary, [slots])
    for hook, layer in zip(hooks, kept, strict=True):
        hook.remove()
        _narrow(layer, torch.cat(seen[layer.intermediate]), settings.inner)
    stack.layer = nn.ModuleList(kept)
    config.num_hidden_layers, config.intermediate_size = len(kept), min(settings.inner, config.intermediate_size)


def _narrow(layer: Any, units: Tensor, size: int) -> None:
    """`units` are (slots, inner) values. One that is dropped leaves its mean effect in the bias."""
    into, out, mean = layer.intermediate.dense, layer.output.dense, units.mean(0)
    kept = (units.std(0) * out.weight.norm(dim=0)).argsort(descending=True)[:size].sort().values
    out.bias += out.weight @ mean - out.weight[:, kept] @ mean[kept]
    into.weight, into.bias = nn.Parameter(into.weight[kept]), nn.Parameter(into.bias[kept])
    out.weight = nn.Parameter(out.weight[:, kept].contiguous())
    into.out_features = out.in_features = len(kept)
