"""A far smaller network, which learns where a teacher finds anything. Sentences with no such slot are passed over."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from bioglean.neural.slots.distilling import Shown, batches, split
from bioglean.neural.slots.network import SlotReader
from bioglean.neural.slots.vocabulary import Vocabulary
from bioglean.neural.training.batches import map_batches
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.layers import BiLSTM
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

_WIDTH, _UNITS = 48, 32
_TRAINING = Training(epochs=3, batch_size=64, learning_rate=6e-3, clip=1, precision="float32")
_ENOUGH = 200  # held-out findings: on fewer, no threshold can be trusted


class Gate(SlotReader):
    """Gives each slot one logit. A sentence passes if any reaches 0."""

    def __init__(self, inputs: int, marks: Sequence[int]) -> None:
        """`marks` has the number of values of each."""
        super().__init__(inputs)
        self.norm, self.project = nn.LayerNorm(inputs), nn.Linear(inputs, _WIDTH)
        self.marks = nn.ModuleList(nn.Embedding(values, _WIDTH, 0) for values in marks)
        self.lstm, self.judge = BiLSTM(_WIDTH, _UNITS), nn.Linear(2 * _UNITS, 1)
        nn.init.constant_(self.judge.bias, -3.0)

    def forward(self, vectors: Tensor, marks: Tensor, lengths: Tensor | None = None) -> Tensor:
        slots = self.project(self.norm(vectors)) + sum(table(marks[..., at]) for at, table in enumerate(self.marks))
        return self.judge(self.lstm(slots, lengths))


def train_gate(
    vocabulary: Vocabulary, shown: Sequence[Shown], marks: Sequence[int], lost: float, run: Run
) -> Gate | None:
    """It passes over held-out sentences that have the share `lost` of the findings. Too few of those give no gate."""
    train, held = split(shown, 8)
    findings = np.array([(each.chances >= 0.5).sum() for each in held])
    if not lost or findings.sum() < _ENOUGH:
        return None
    torch.manual_seed(run.seed)
    gate = Gate(vocabulary.table.shape[1], marks).to(choose_device(run.device))

    def loss(batch: Sequence[Shown]) -> Tensor:
        (chances,) = gate.tensors(np.concatenate([each.chances for each in batch]))
        logits = gate.read(vocabulary, [each.slots for each in batch])[:, 0]
        return binary_cross_entropy_with_logits(logits, chances, reduction="sum") / len(batch)

    @torch.no_grad()
    def highest(batch: list[Shown]) -> list[float]:
        logits = gate.read(vocabulary, [each.slots for each in batch])
        return [own.max().item() for own in logits.split([len(each.chances) for each in batch])]

    fit(gate, lambda _, rng: batches(train, _TRAINING, rng), loss, lambda: 0, _TRAINING, run.stage("gate"))
    logits = np.array(map_batches(highest, held, _TRAINING.batch_size, lambda each: len(each.chances), "gate"))
    gate.judge.bias.data -= float(np.quantile(logits.repeat(findings), lost))
    return gate
