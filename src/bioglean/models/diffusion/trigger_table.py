"""The trigger table: W2NER as the denoiser of a masked diffusion, and its single-label baseline.

B is the batch, N its most tokens, and L the labels: the next-token link, then the types of triggers and terms.
"""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from bioglean.models.diffusion.cells import NEXT, read_triggers, trigger_cells
from bioglean.models.diffusion.layers import ConditionalLayerNorm, SentenceReader, convolve, table_mask
from bioglean.models.diffusion.masking import restore, training_masks
from bioglean.models.diffusion.settings import Triggers
from bioglean.models.events.frames import Frame
from bioglean.models.events.schema import Schema
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.layers import DistanceEmbedding

_PRIOR = -6.0  # nearly every cell is empty, so the logits start there


class _Grid(NamedTuple):
    """All that does not depend on the cells' states, computed once for every step."""

    features: Tensor  # (B, N, N, channels)
    biaffine: Tensor  # (B, N, N, L)
    real: Tensor  # (B, N, N)


class TriggerTable(nn.Module):
    """With `single_label`, a cell has one label, under a softmax, and there is no diffusion."""

    def __init__(self, encoder: Encoder, schema: Schema, settings: Triggers, single_label: bool = False) -> None:
        super().__init__()
        self.schema, self.single_label, self.labels = schema, single_label, 1 + len(schema.span_types)
        self.reader = SentenceReader(encoder, schema.entity_types, settings)
        width, channels, embedding = self.reader.width, settings.channels, settings.embedding

        self.cln = ConditionalLayerNorm(width)
        self.distance, self.region = DistanceEmbedding(embedding), nn.Embedding(2, embedding)
        self.state = nn.Linear(1 + self.labels, embedding)  # the mask's vector, each label's, and none's as the bias
        # One 1x1 convolution over the joined features, split by input so that each part is computed only as it varies.
        self.from_cln = nn.Linear(width, channels)
        self.from_place = nn.Linear(2 * embedding, channels, bias=False)
        self.from_state = nn.Linear(embedding, channels, bias=False)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(channels, channels, 3, padding=dilation, dilation=dilation, groups=channels)
            for dilation in settings.dilations
        )
        self.hidden = nn.Linear(channels * len(settings.dilations), settings.mlp)
        self.output = nn.Linear(settings.mlp, self.labels)
        nn.init.constant_(self.output.bias, _PRIOR)

        self.ends = nn.Sequential(nn.Linear(width, 2 * settings.biaffine), nn.GELU(), nn.Dropout(settings.dropout))
        self.biaffine = nn.Parameter(torch.zeros(self.labels, settings.biaffine + 1, settings.biaffine + 1))

    def loss(self, frames: Sequence[Frame]) -> Tensor:
        grid = self._grid(frames)
        gold = torch.from_numpy(trigger_cells(frames, self.schema)).to(grid.features.device, torch.float32)
        if self.single_label:
            logits = self._logits(grid, gold, grid.real)[grid.real]
            label = torch.cat([gold, gold.new_ones(*gold.shape[:-1], 1)], dim=-1).argmax(-1)  # the first, or else none
            return F.cross_entropy(F.pad(logits, (0, 1)), label[grid.real], reduction="sum") / len(frames)
        losses = [
            F.binary_cross_entropy_with_logits(self._logits(grid, gold, masked)[masked], gold[masked], reduction="sum")
            for masked in training_masks(grid.real)
        ]
        return torch.stack(losses).sum() / len(frames)

    @torch.no_grad()
    def predict(self, frames: Sequence[Frame], steps: int, threshold: float) -> list[Frame]:
        """The frames, with predicted triggers and terms in place of any that they had."""
        grid = self._grid(frames)

        def denoise(table: Tensor, masked: Tensor) -> Tensor:
            logits = self._logits(grid, (table >= threshold).float(), masked)
            if not self.single_label:
                return logits.sigmoid()
            return F.pad(logits, (0, 1)).softmax(-1)[..., :-1] * F.one_hot(logits.argmax(-1), self.labels)

        tables = restore(denoise, torch.zeros_like(grid.biaffine), grid.real, 1 if self.single_label else steps)
        pairs = zip(frames, tables.cpu().numpy(), strict=True)
        return [read_triggers(frame, table, threshold, self.schema) for frame, table in pairs]

    def _grid(self, frames: Sequence[Frame]) -> _Grid:
        tokens, _ = self.reader(frames)  # (B, N, width)
        index = torch.arange(tokens.shape[1], device=tokens.device)
        offsets = index[:, None] - index  # (N, N), negative in the upper triangle
        place = torch.cat([self.distance(offsets), self.region((offsets < 0).long())], dim=-1)
        features = self.from_cln(self.cln(tokens)) + self.from_place(place)

        rows, columns = (F.pad(end, (0, 1), value=1.0) for end in self.ends(tokens).chunk(2, dim=-1))
        biaffine = torch.einsum("bilv,bjv->bijl", torch.einsum("biu,luv->bilv", rows, self.biaffine), columns)
        # Links belong to the upper triangle and types to the lower.
        possible = (offsets < 0)[..., None] == (torch.arange(self.labels, device=tokens.device) == NEXT)
        biaffine = biaffine.float().masked_fill(~possible, -1e4)
        return _Grid(features, biaffine, table_mask([len(frame) for frame in frames], tokens.device))

    def _logits(self, grid: _Grid, labels: Tensor, masked: Tensor) -> Tensor:
        """(B, N, N, L), from the 0-or-1 `labels` of the cells that are not `masked`."""
        states = torch.cat([masked[..., None], labels * ~masked[..., None]], dim=-1)
        table = F.gelu(grid.features + self.from_state(self.state(states)))
        outputs = []
        for convolution in self.convolutions:
            table = F.gelu(convolve(convolution, table, grid.real))
            outputs.append(table)
        return self.output(F.gelu(self.hidden(torch.cat(outputs, dim=-1)))).float() + grid.biaffine
