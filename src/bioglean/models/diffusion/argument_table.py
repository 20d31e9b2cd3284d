"""The argument table: a U-Net restores the roles between a sentence's triggers and entities.

B is the batch, N its most tokens, E its most elements, and R the roles.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

from bioglean.document import split_number
from bioglean.models.diffusion.cells import NONE, argument_cells, open_argument_cells, read_arguments
from bioglean.models.diffusion.layers import ConditionalLayerNorm, SentenceReader, table_mask
from bioglean.models.diffusion.masking import restore, training_masks
from bioglean.models.diffusion.settings import Arguments
from bioglean.models.diffusion.unet import UNet
from bioglean.models.events.building import broken_rows
from bioglean.models.events.frames import Frame
from bioglean.models.events.schema import Schema
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.layers import DistanceEmbedding

_ORDINALS = {1: "", 2: "Second ", 3: "Third ", 4: "Fourth ", 5: "Fifth ", 6: "Sixth "}


class _Grid(NamedTuple):
    """All that does not depend on the cells' states, computed once for every step."""

    features: Tensor  # (B, E, E, element + embedding)
    states: Tensor  # (B, 1 + R + 1, embedding): none, each role, and the mask
    real: Tensor  # (B, E, E)
    open: Tensor  # (B, E, E): the cells that can hold a role


def role_name(role: str, names: Mapping[str, str]) -> str:
    """A role in plain words: `Site2` is "Second Site"."""
    base, number = split_number(role)
    return _ORDINALS.get(number, f"{number}th ") + names.get(base, base)


class ArgumentTable(nn.Module):
    def __init__(self, encoder: Encoder, schema: Schema, settings: Arguments) -> None:
        super().__init__()
        self.schema, self.labels = schema, 1 + len(schema.roles)
        self.phrases = [*(role_name(role, settings.role_names) for role in schema.roles), "MASK"]
        self.types = {name: index for index, name in enumerate([*schema.entity_types, *schema.span_types], 1)}
        self.reader = SentenceReader(encoder, schema.entity_types, settings)
        width, channels, embedding = settings.element, settings.channels, settings.embedding

        self.type_embedding = nn.Embedding(1 + len(self.types), embedding, padding_idx=0)
        self.element = nn.Linear(3 * self.reader.width + embedding, width)
        self.cln = ConditionalLayerNorm(width)
        self.distance = DistanceEmbedding(embedding)
        self.role = nn.Linear(encoder.width, embedding)
        self.no_role = nn.Parameter(torch.randn(1, 1, embedding))
        self.cell = nn.Sequential(nn.Linear(width + 2 * embedding, channels), nn.GELU(), nn.Dropout(settings.dropout))
        self.unet = UNet(channels, settings.depth)
        self.output = nn.Linear(2 * channels, self.labels)

    def loss(self, frames: Sequence[Frame]) -> Tensor:
        grid = self._grid(frames)
        gold = torch.from_numpy(argument_cells(frames, self.schema)).to(grid.real.device)
        losses = [
            F.cross_entropy(self._logits(grid, gold, masked)[masked], gold[masked], reduction="sum")
            for masked in training_masks(grid.open)
        ]
        return torch.stack(losses).sum() / len(frames)

    @torch.no_grad()
    def predict(self, frames: Sequence[Frame], steps: int) -> list[Frame]:
        """The frames, which all have triggers, with predicted links in place of any that they had."""
        grid = self._grid(frames)

        def read(tables: Tensor) -> list[Frame]:
            return [read_arguments(*pair, self.schema) for pair in zip(frames, tables.cpu().numpy(), strict=True)]

        def denoise(tables: Tensor, masked: Tensor) -> Tensor:
            return self._logits(grid, tables.argmax(-1), masked).softmax(-1)

        def broken(tables: Tensor) -> Tensor:
            rows = torch.zeros(tables.shape[:2], dtype=torch.bool)
            for index, frame in enumerate(read(tables)):
                rows[index, broken_rows(frame, self.schema)] = True
            return rows.to(tables.device)

        blank = F.one_hot(torch.full_like(grid.real, NONE, dtype=torch.long), self.labels).float()
        return read(restore(denoise, blank, grid.open, steps, broken))

    def _grid(self, frames: Sequence[Frame]) -> _Grid:
        tokens, phrases = self.reader(frames, self.phrases)  # (B, N, width), (B, R + 1, encoder width)
        device = tokens.device
        spans = [torch.tensor([(e.first, e.last, self.types.get(e.type, 0)) for e in f.elements]) for f in frames]
        first, last, types = pad_sequence(spans, batch_first=True).to(device).unbind(-1)  # (B, E) each

        batch, index = torch.arange(len(frames), device=device)[:, None], torch.arange(tokens.shape[1], device=device)
        inside = (first[..., None] <= index) & (index <= last[..., None])  # (B, E, N)
        means = (inside / inside.sum(-1, keepdim=True)).to(tokens.dtype) @ tokens
        parts = [tokens[batch, first], tokens[batch, last], means, self.type_embedding(types)]
        elements = self.element(torch.cat(parts, dim=-1))  # (B, E, element)

        features = torch.cat([self.cln(elements), self.distance(first[:, :, None] - first[:, None])], dim=-1)
        states = torch.cat([self.no_role.expand(len(frames), -1, -1), self.role(phrases)], dim=1)
        real = table_mask([len(frame.elements) for frame in frames], device)
        return _Grid(features, states, real, torch.from_numpy(open_argument_cells(frames)).to(device))

    def _logits(self, grid: _Grid, labels: Tensor, masked: Tensor) -> Tensor:
        """(B, E, E, 1 + R), from the `labels` of the cells that are not `masked`."""
        batch = torch.arange(len(labels), device=labels.device)[:, None, None]
        states = grid.states[batch, labels.masked_fill(masked, self.labels)]  # (B, E, E, embedding)
        table = self.cell(torch.cat([grid.features, states], dim=-1))
        return self.output(torch.cat([table, self.unet(table, grid.real)], dim=-1)).float()
