"""The table of a batch, and the layers that fill it.

B is the batch, N its most tokens and E its most nodes. A node is a given entity, or a candidate trigger or term. Each
of the R candidate triggers has a row, with a cell for each node of its sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu
from torch.nn.utils.rnn import pad_sequence

from bioglean.models.refine.answers import Key
from bioglean.models.refine.labels import Labels
from bioglean.neural.training.dropout import Dropout
from bioglean.neural.training.layers import DistanceEmbedding, length_mask

_NEVER = -1e4  # a logit that half precision can hold


@dataclass(frozen=True)
class Table:
    keys: Sequence[Sequence[Key]]  # each sentence's nodes, in text order
    at: Tensor  # (B, E): a node's token
    types: Tensor  # (B, E)
    real: Tensor  # (B, E)
    rank: Tensor  # (B, E): how many given entities come up to a node
    sentence: Tensor  # (R,)
    node: Tensor  # (R,): a row's own place among its sentence's nodes

    @classmethod
    def of(cls, keys: Sequence[Sequence[Key]], labels: Labels, device: torch.device) -> Self:
        padded = pad_sequence([torch.tensor(list(nodes) or [(0, 0, -1)]) for nodes in keys], batch_first=True)
        at, types, place = padded.to(device).unbind(-1)
        real = length_mask(torch.tensor(list(map(len, keys)), device=device), at.shape[1])
        rows = (real & (types < len(labels.events.rules))).nonzero(as_tuple=True)
        return cls(keys, at, types, real, (real & (place >= 0)).cumsum(1), *rows)

    def rows(self, part: slice) -> Self:
        return replace(self, sentence=self.sentence[part], node=self.node[part])

    @property
    def own(self) -> Tensor:
        """(R, E): the cell of each row's own trigger."""
        return self.node[:, None] == torch.arange(self.at.shape[1], device=self.at.device)

    def diagonal(self, cells: Tensor) -> Tensor:
        """(R, E, ...) to (R, ...)."""
        return cells[torch.arange(len(cells), device=cells.device), self.node]


class Logits(NamedTuple):
    triggers: Tensor  # (R,)
    roles: Tensor  # (R, E, 1 + roles)
    modifiers: Tensor  # (R, E, modifiers)


class Gaps(nn.Module):
    """What lies between two nodes: the mean of the tokens, and how many tokens and given entities there are."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, width)
        self.tokens, self.entities = DistanceEmbedding(width), DistanceEmbedding(width)
        for distances in (self.tokens, self.entities):
            distances.buckets.weight.data *= 0.3

    def sums(self, tokens: Tensor) -> Tensor:
        """(B, N, inputs) to the running sums that `forward` takes, (B, 1 + N, width)."""
        return nn.functional.pad(self.project(tokens).float().cumsum(1), (0, 0, 1, 0))

    def forward(self, sums: Tensor, table: Table, sentence: Tensor, one: Tensor, other: Tensor) -> Tensor:
        """The last three are indexes that broadcast to one shape, to which the result adds (width,)."""
        start, end = table.at[sentence, one], table.at[sentence, other]
        high = torch.maximum(start, end)
        low = torch.minimum(torch.minimum(start, end) + 1, high)
        mean = (pick(sums, sentence, high) - pick(sums, sentence, low)) / (high - low).clamp(min=1)[..., None]
        return mean + self.tokens(end - start) + self.entities(table.rank[sentence, other] - table.rank[sentence, one])


class Judge(nn.Module):
    """From a vector for each cell to the row's trigger, the cells' roles and modifiers, and which cells go together."""

    allowed: Tensor

    def __init__(self, inputs: int, tokens: int, width: int, labels: Labels, dropout: float) -> None:
        super().__init__()
        self.head, self.filler = nn.Linear(inputs, 2 * width), nn.Linear(inputs, 2 * width)
        self.gaps, self.pair_gaps = Gaps(tokens, width), Gaps(tokens, width)
        self.mix = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), Dropout(dropout))
        self.trigger = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 1))
        self.sizes = [1 + len(labels.roles), len(labels.modifiers)]
        self.labels = nn.Linear(width, sum(self.sizes))
        self.pair = nn.Sequential(nn.Linear(4 * width, width), nn.GELU(), nn.Linear(width, 1))
        self.register_buffer("allowed", torch.from_numpy(labels.allowed_roles()), persistent=False)

    def forward(self, nodes: Tensor, sums: Tensor, table: Table) -> tuple[Logits, Tensor]:
        """`nodes`, (R, E, inputs), is how each row sees its sentence's nodes. Also gives the cells, (R, E, width)."""
        sentence, own = table.sentence, table.own
        head, head_gate = self.head(table.diagonal(nodes))[:, None].chunk(2, dim=-1)  # (R, 1, width) each
        filler, filler_gate = self.filler(nodes).chunk(2, dim=-1)  # (R, E, width) each
        columns = torch.arange(own.shape[1], device=own.device)
        gaps = self.gaps(sums, table, sentence[:, None], table.node[:, None], columns).to(head.dtype)
        cells = self.mix(torch.cat([gelu(head + filler + gaps), head_gate * filler_gate], dim=-1))

        real = table.real[sentence]
        pooled = cells.masked_fill(~real[..., None], _NEVER).amax(1)
        triggers = self.trigger(torch.cat([table.diagonal(cells), pooled], dim=-1))[:, 0].float()
        roles, modifiers = self.labels(cells).float().split(self.sizes, dim=-1)
        allowed = self.allowed[table.types[sentence, table.node][:, None], table.types[sentence]]
        allowed[..., 1:] &= (real & ~own)[..., None]
        return Logits(triggers, roles.masked_fill(~allowed, _NEVER), modifiers), cells

    def together(self, cells: Tensor, sums: Tensor, table: Table, pairs: Tensor) -> Tensor:
        """For (P, 3) indexes of a row and two of its cells, in text order, the logit that they share an event."""
        row, one, other = pairs.unbind(-1)
        first, second = pick(cells, row, one), pick(cells, row, other)
        gaps = self.pair_gaps(sums, table, table.sentence[row], one, other).to(cells.dtype)
        return self.pair(torch.cat([first, second, first * second, gaps], dim=-1))[:, 0].float()


def pick(vectors: Tensor, first: Tensor, second: Tensor) -> Tensor:
    """`vectors[first, second]` of an (A, B, width) tensor, with a much faster gradient on a CPU."""
    flat = first * vectors.shape[1] + second
    return vectors.flatten(0, 1).index_select(0, flat.flatten()).view(*flat.shape, vectors.shape[-1])


def pairs_among(chosen: Tensor) -> Tensor:
    """(R, E) chosen cells to (P, 3): a row, and two of its chosen cells in order."""
    row, column = chosen.nonzero(as_tuple=True)
    later = chosen[row] & (torch.arange(chosen.shape[1], device=chosen.device) > column[:, None])
    link, other = later.nonzero(as_tuple=True)
    return torch.stack([row[link], column[link], other], dim=-1)
