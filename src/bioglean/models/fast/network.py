"""The network. T is the slots of a batch, P its pairs, and L the most slots that a pair reads."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bioglean.models.fast.exported import EXPORTS
from bioglean.models.fast.layout import PAIRS_AT_ONCE, Layout, Views, views
from bioglean.models.fast.settings import Network
from bioglean.models.relations.candidates import Schema
from bioglean.neural.runtime.restore import fill
from bioglean.neural.slots.network import SlotNetwork, stored_transformer, type_marks
from bioglean.neural.slots.vocabulary import Vocabulary
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.dropout import Dropout
from bioglean.neural.training.layers import BiLSTM, length_mask

_FAR = 20  # slots: all greater distances are alike


class FastNetwork(SlotNetwork):
    def __init__(self, transformer: Any, vocabulary: Vocabulary, schema: Schema, settings: Network) -> None:
        super().__init__(transformer)
        self.vocabulary, self.schema, self.settings = vocabulary, schema, settings
        self.marks = type_marks(vocabulary, [name for name in schema.entity_types for _ in range(2)])
        self.dropout = Dropout(settings.dropout)
        self.project = nn.Linear(self.width, 3 * settings.width)
        self.pairs = PairReader(settings, len(schema.columns))

    def forward(self, vectors: Tensor, marks: Tensor, lengths: Tensor | None = None) -> Tensor:
        if self.training and not self.steady:
            rates = torch.where(marks > 0, self.settings.name_dropout, self.settings.word_dropout)
            vectors = vectors * (torch.rand_like(rates) >= rates)
        return self.project(self.dropout(self.encode(vectors + self.marks(marks[..., 0]), lengths)))

    def logits(self, layouts: Sequence[Layout], seen: Sequence[Views] = ()) -> Tensor:
        """(P, labels + subtypes), for the pairs whose views are given, or else for all."""
        states = self.read(self.vocabulary, [layout.slots for layout in layouts])
        return self.paired(states, layouts, seen or list(map(views, layouts)))

    def paired(self, states: Tensor, layouts: Sequence[Layout], seen: Sequence[Views]) -> Tensor:
        """Likewise, from what `read` gave."""
        starts = np.cumsum([0, *(len(layout.slots.bags) for layout in layouts[:-1])])
        lengths = np.concatenate([np.full(len(view.slots), view.slots.shape[1]) for view in seen])
        slots = np.zeros((len(lengths), lengths.max()), np.int64)
        slots[np.arange(slots.shape[1]) < lengths[:, None]] = np.concatenate(
            [view.slots.ravel() + start for view, start in zip(seen, starts, strict=True)]
        )
        ends = np.concatenate([view.ends + start for view, start in zip(seen, starts, strict=True)])
        parts = zip(*(whole.split(PAIRS_AT_ONCE) for whole in self.tensors(slots, ends, lengths)), strict=True)
        return torch.cat([self.pairs(states, *part) for part in parts]).float()

    @property
    def described(self) -> dict[str, Any]:
        """As a manifest has it."""
        settings = self.settings.model_dump(mode="json")
        return {"kind": "relations", "method": "fast", **asdict(self.schema), "settings": settings}

    def rows(self, layout: Layout) -> int:
        return len(layout.pairs)


class PairReader(nn.Module):
    """Reads the encoder's states once more for each pair, now told where that pair's two mentions are."""

    def __init__(self, settings: Network, labels: int) -> None:
        super().__init__()
        width, read = settings.width, 2 * settings.reader
        self.width = width
        self.to_head, self.to_tail = nn.Embedding(2 * _FAR + 1, width), nn.Embedding(2 * _FAR + 1, width)
        for distances in (self.to_head, self.to_tail):  # at first they say only "before", "here" or "after"
            sides = torch.randn(3, width) * torch.tensor([[0.2], [1.0], [0.2]])
            distances.weight.data = sides[torch.arange(-_FAR, _FAR + 1).sign() + 1]
        self.lstm = BiLSTM(width, settings.reader)
        self.classify = nn.Sequential(
            nn.Linear(3 * read + 3 * width, 2 * width),
            nn.GELU(),
            Dropout(settings.dropout),
            nn.Linear(2 * width, labels),
        )
        nn.init.constant_(self.classify.get_parameter("3.bias"), -3.0)  # most pairs have no relation

    def forward(self, states: Tensor, slots: Tensor, ends: Tensor, lengths: Tensor | None = None) -> Tensor:
        """(T, 3 * width), (P, L), (P, 2) and (P,) to (P, labels)."""
        words, heads, tails = states.float().split(self.width, dim=-1)
        head, tail = nn.functional.embedding(ends[:, 0], heads), nn.functional.embedding(ends[:, 1], tails)
        from_head, from_tail = slots - ends[:, :1], slots - ends[:, 1:]
        places = self.to_head(from_head.clamp(-_FAR, _FAR) + _FAR) + self.to_tail(from_tail.clamp(-_FAR, _FAR) + _FAR)
        read = nn.functional.embedding(slots, words) + places
        read = self.lstm(read, lengths)  # (P, L, 2 * reader)
        here = torch.stack([from_head == 0, from_tail == 0], dim=1)  # (P, 2, L)
        if lengths is not None:
            real = length_mask(lengths, slots.shape[1])
            here, read = here & real[:, None], read.masked_fill(~real[..., None], -1)
        at_ends, pooled = here.to(read.dtype) @ read, read.amax(1)
        return self.classify(torch.cat([at_ends.flatten(1), pooled, head, tail, head * tail], dim=-1))


def load_network(folder: Path, manifest: dict[str, Any], vocabulary: Vocabulary, device: str) -> FastNetwork:
    schema, settings = Schema.from_manifest(manifest), Network(**manifest["settings"])
    network = FastNetwork(stored_transformer(folder), vocabulary, schema, settings)
    fill(network, folder, choose_device(device), EXPORTS)
    return network
