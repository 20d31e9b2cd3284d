"""Dropout that is cheap on a CPU, where drawing a random number for each value takes a fifth of a training step."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    """Takes eight decisions from each random number, so the rate is rounded to a multiple of 1/256."""

    def forward(self, input: Tensor) -> Tensor:
        dropped = min(round(256 * self.p), 255)
        if not (self.training and dropped and input.is_cpu):
            return super().forward(input)
        bits = torch.empty(input.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        kept = bits.view(torch.uint8)[: input.numel()].view(input.shape).clamp_(dropped - 1, dropped).sub_(dropped - 1)
        return input * kept.to(input.dtype).mul_(256 / (256 - dropped))


def cheapen_dropout(model: nn.Module) -> None:
    """Replace every dropout layer within `model`."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Dropout:
                setattr(parent, name, Dropout(child.p).train(child.training))
