"""The network, and the three graphs that prediction runs. The letters for shapes are those of `table`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.models.events.frames import Frame
from bioglean.models.refine.drafts import Feed, Graphs
from bioglean.models.refine.exported import PAIRS, TABLE
from bioglean.models.refine.labels import Labels, Rules
from bioglean.models.refine.settings import Shape
from bioglean.models.refine.table import Filling, Table, mean_vote
from bioglean.neural.runtime.restore import fill
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.slots.network import SlotNetwork, sentences_at_once, stored_transformer, type_marks
from bioglean.neural.slots.vocabulary import Vocabulary
from bioglean.neural.training.batches import map_batches
from bioglean.neural.training.device import choose_device, device_of, half_precision
from bioglean.neural.training.dropout import Dropout
from bioglean.neural.training.layers import BiLSTM

R = TypeVar("R")


class Reader(nn.Module):
    """From the encoder's states to each token's anchor logits, its vector, and its vector for rereading."""

    def __init__(self, inputs: int, labels: Labels, shape: Shape) -> None:
        super().__init__()
        width = 2 * shape.lstm
        self.dropout = Dropout(shape.dropout)
        self.lstm, self.skip = BiLSTM(inputs, shape.lstm), nn.Linear(inputs, width)
        self.anchors = nn.Linear(width, labels.spans)
        nn.init.constant_(self.anchors.bias, -5.0)  # few tokens are anchors
        self.project = nn.Linear(inputs + width, shape.cell) if shape.reader else None

    def forward(self, words: Tensor, lengths: Tensor | None) -> Tensor:
        """(B, N, inputs) to (B, N, spans + 2 * lstm + cell)."""
        seen = self.dropout(words)
        tokens = self.dropout(self.lstm(seen, lengths) + self.skip(seen))
        again = [self.project(torch.cat([self.dropout(words), tokens], dim=-1))] if self.project else []
        return torch.cat([part.float() for part in (self.anchors(tokens), tokens, *again)], dim=-1)


class RefineNetwork(SlotNetwork):
    def __init__(self, transformer: Any, vocabulary: Vocabulary, labels: Labels, shape: Shape) -> None:
        super().__init__(transformer)
        self.vocabulary, self.labels, self.shape = vocabulary, labels, shape
        self.marks = type_marks(vocabulary, [name for _, name in labels.types[labels.spans :]])
        self.styles = nn.Embedding.from_pretrained(torch.zeros(1 + len(labels.styles), self.width), False, 0)
        self.reader, self.filling = Reader(self.width, labels, shape), Filling(labels, shape)

    def forward(self, vectors: Tensor, marks: Tensor, lengths: Tensor | None = None) -> Tensor:
        if self.training and not self.steady:
            rates = torch.where(marks[..., :1] > 0, self.shape.name_dropout, self.shape.word_dropout)
            vectors = vectors * (torch.rand_like(rates) >= rates)
        words = self.encode(vectors + self.marks(marks[..., 0]), lengths)
        return self.reader(words + self.styles(marks[..., 1]), lengths)

    def states(self, frames: Sequence[Frame], rules: Rules) -> Sequence[Tensor]:
        read = self.read(self.vocabulary, [rules.slots(frame, self.vocabulary) for frame in frames])
        return read.split(list(map(len, frames)))


class OneTable(nn.Module):
    """Some rows of one sentence's table, as the mean of the votes."""

    def __init__(self, filling: Filling) -> None:
        super().__init__()
        self.filling = filling

    def forward(self, states: Tensor, places: Tensor, types: Tensor, rows: Tensor) -> tuple[Tensor, ...]:
        table = Table(places[None], types[None], types[None] >= 0, torch.zeros_like(rows), rows)
        reaches, votes = self.filling(states[None], table)
        vote = mean_vote(votes)
        return reaches[0], vote.triggers, vote.labels, vote.cells.float(), vote.sums[0]


class Pairs(nn.Module):
    def __init__(self, filling: Filling) -> None:
        super().__init__()
        self.judge = filling.judges[-1]

    def forward(self, cells: Tensor, sums: Tensor, places: Tensor, pairs: Tensor) -> tuple[Tensor]:
        sentence = torch.zeros_like(cells[:, 0, 0], dtype=torch.long)
        return (self.judge.together(cells, sums[None], places[None], sentence, pairs),)


class InTorch:
    """Runs a network that has `states` and `filling`: the encoder in batches, and then each sentence's table."""

    def __init__(self, network: Any, half: bool = False) -> None:
        self.network, self._half = network, half
        self.graphs = Graphs(*(partial(self._run, graph(network.filling)) for graph in (OneTable, Pairs)))

    @torch.no_grad()
    def map(
        self, function: Callable[[Frame, np.ndarray], R], frames: Sequence[Frame], rules: Rules
    ) -> Sequence[R | None]:
        def of_batch(batch: list[Frame]) -> list[R]:
            with half_precision(self.network, self._half):
                states = self.network.states(batch, rules)
            return [function(frame, own.cpu().numpy()) for frame, own in zip(batch, states, strict=True)]

        return map_batches(of_batch, frames, sentences_at_once(self.network), len, "events")

    def _run(self, graph: nn.Module, feed: Feed) -> list[np.ndarray]:
        device = device_of(graph)
        with half_precision(graph, False):
            return [out.cpu().numpy() for out in graph(*(torch.tensor(each, device=device) for each in feed.values()))]


def load_network(folder: Path, manifest: dict[str, Any], vocabulary: Vocabulary, device: str) -> RefineNetwork:
    labels, shape = Labels(**manifest["labels"]), Shape(**manifest["shape"])
    network = RefineNetwork(stored_transformer(folder), vocabulary, labels, shape)
    exports = {EXPORT: "", TABLE: "", PAIRS: "filling.reviser." if shape.reader else "filling."}
    fill(network, folder, choose_device(device), exports, unused=["filling.judge.pair"] if shape.reader else [])
    return network
