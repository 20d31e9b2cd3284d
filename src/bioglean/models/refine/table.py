"""The table of a batch, and the layers that fill it. They are traced for export, so no size becomes a Python number.

B is the batch, N its most tokens and E its most nodes. A node is a given entity, or a candidate trigger or term. Each
of the R candidate triggers has a row, with a cell for each node of its sentence.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, gelu

from bioglean.models.refine.labels import Labels
from bioglean.models.refine.settings import Shape
from bioglean.neural.training.dropout import Dropout
from bioglean.neural.training.layers import BiLSTM, DistanceEmbedding

#: How many tokens a trigger or term can have on each side of its anchor.
REACH = 7
#: A logit that half precision can hold.
NEVER = -1e4


class Table(NamedTuple):
    places: Tensor  # (B, E, 2): a node's token, and how many given entities come up to it
    types: Tensor  # (B, E)
    real: Tensor  # (B, E)
    sentence: Tensor  # (R,)
    node: Tensor  # (R,): a row's own place among its sentence's nodes

    @property
    def columns(self) -> Tensor:
        return torch.arange(self.types.shape[1], device=self.types.device)

    def diagonal(self, cells: Tensor) -> Tensor:
        """(R, E, width) to (R, width)."""
        return pick(cells, torch.arange(self.node.shape[0], device=cells.device), self.node)


class Vote(NamedTuple):
    triggers: Tensor  # (R,) logits
    labels: Tensor  # (R, E, 1 + roles + modifiers) logits
    cells: Tensor  # (R, E, width)
    sums: Tensor  # (B, 1 + N, width), for `Judge.together`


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
        sums = self.project(tokens).float().cumsum(1)
        return torch.cat([torch.zeros_like(sums[:, :1]), sums], dim=1)

    def forward(self, sums: Tensor, places: Tensor, sentence: Tensor, one: Tensor, other: Tensor) -> Tensor:
        """The last three are indexes that broadcast to one shape, to which the result adds (width,)."""
        (start, before), (end, after) = (pick(places, sentence, node).unbind(-1) for node in (one, other))
        high = torch.maximum(start, end)
        low = torch.minimum(torch.minimum(start, end) + 1, high)
        mean = (pick(sums, sentence, high) - pick(sums, sentence, low)) / (high - low).clamp(min=1)[..., None]
        return mean + self.tokens(end - start) + self.entities(after - before)


class Judge(nn.Module):
    """From a vector for each cell to the row's trigger, the cells' roles and modifiers, and which cells go together."""

    def __init__(self, inputs: int, labels: Labels, shape: Shape) -> None:
        super().__init__()
        width = shape.cell
        self.head, self.filler = nn.Linear(inputs, 2 * width), nn.Linear(inputs, 2 * width)
        self.gaps, self.pair_gaps = Gaps(2 * shape.lstm, width), Gaps(2 * shape.lstm, width)
        self.mix = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), Dropout(shape.dropout))
        self.trigger = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, 1))
        self.labels = nn.Linear(width, 1 + len(labels.roles) + len(labels.modifiers))
        self.pair = nn.Sequential(nn.Linear(4 * width, width), nn.GELU(), nn.Linear(width, 1))

    def forward(self, nodes: Tensor, tokens: Tensor, table: Table) -> Vote:
        """`nodes`, (R, E, inputs), is how each row sees its sentence's nodes."""
        width, sentence = self.labels.in_features, table.sentence
        head, head_gate = self.head(table.diagonal(nodes))[:, None].split(width, dim=-1)  # (R, 1, width) each
        filler, filler_gate = self.filler(nodes).split(width, dim=-1)  # (R, E, width) each
        gaps = self.gaps(self.gaps.sums(tokens), table.places, sentence[:, None], table.node[:, None], table.columns)
        cells = self.mix(torch.cat([gelu(head + filler + gaps.to(head.dtype)), head_gate * filler_gate], dim=-1))
        pooled = cells.masked_fill(~table.real[sentence][..., None], NEVER).amax(1)
        triggers = self.trigger(torch.cat([table.diagonal(cells), pooled], dim=-1))[:, 0]
        return Vote(triggers.float(), self.labels(cells).float(), cells, self.pair_gaps.sums(tokens))

    def together(self, cells: Tensor, sums: Tensor, places: Tensor, sentence: Tensor, pairs: Tensor) -> Tensor:
        """For (P, 3) indexes of a row and two of its cells, in text order, the logit that they share an event."""
        row, one, other = pairs.unbind(-1)
        first, second = pick(cells, row, one), pick(cells, row, other)
        gaps = self.pair_gaps(sums, places, sentence[row], one, other).to(cells.dtype)
        return self.pair(torch.cat([first, second, first * second, gaps], dim=-1))[:, 0].float()


class Reviser(nn.Module):
    """Rereads the sentence for each row, with its trigger and the given entities marked, and votes on it afresh."""

    def __init__(self, labels: Labels, shape: Shape) -> None:
        super().__init__()
        width, self.spans = shape.cell, labels.spans
        self.own, self.other = nn.Embedding(len(labels.types), width), nn.Embedding(len(labels.types), width)
        self.other.weight.data *= 0.5
        self.given = nn.Parameter(torch.zeros(width))
        self.sides = nn.Embedding(3, width)
        self.sides.weight.data *= 0.3
        self.lstm = BiLSTM(width, shape.reader)
        self.dropout = Dropout(shape.dropout)
        self.judge = Judge(2 * shape.reader + width, labels, shape)

    def forward(self, words: Tensor, tokens: Tensor, table: Table, lengths: Tensor | None) -> Vote:
        sentence = table.sentence
        at, types = table.places[sentence][..., 0], table.types[sentence]  # (R, E) each
        others, own = self.other(types), table.node[:, None] == table.columns
        marks = torch.where(own[..., None], self.own(types), (self.given + others) * (types >= self.spans)[..., None])
        side = (torch.arange(words.shape[1], device=at.device) - table.diagonal(at[..., None])).sign()  # (R, N)
        inputs = words.index_select(0, sentence) + self.sides(1 + side)
        inputs = inputs.scatter_add(1, at[..., None].expand_as(marks), marks)
        states = self.lstm(inputs, None if lengths is None else lengths[sentence])  # (R, N, 2 * reader)
        rows = torch.arange(at.shape[0], device=at.device)[:, None]
        nodes = torch.cat([pick(states, rows, at), marks + others + pick(words, sentence[:, None], at)], dim=-1)
        return self.judge(self.dropout(nodes), tokens, table)


class Filling(nn.Module):
    """All that follows the choice of nodes."""

    def __init__(self, labels: Labels, shape: Shape) -> None:
        super().__init__()
        self.width = width = 2 * shape.lstm
        self.types = nn.Embedding(len(labels.types), width)
        self.types.weight.data *= 0.3
        self.reach = nn.Sequential(nn.Linear(width, shape.cell), nn.GELU(), nn.Linear(shape.cell, 2 + 2 * REACH))
        self.judge = Judge(width, labels, shape)
        self.reviser = Reviser(labels, shape) if shape.reader else None

    @property
    def judges(self) -> list[Judge]:
        """One for each vote."""
        return [self.judge, self.reviser.judge] if self.reviser else [self.judge]

    def forward(self, states: Tensor, table: Table, lengths: Tensor | None = None) -> tuple[Tensor, list[Vote]]:
        """From `Reader`'s outputs less the anchors, each node's (B, E, 2 + 2 * REACH) reach logits, and the votes."""
        tokens, sentences = states[..., : self.width], torch.arange(states.shape[0], device=states.device)[:, None]
        nodes = pick(tokens, sentences, table.places[..., 0]) + self.types(table.types)
        votes = [self.judge(nodes.index_select(0, table.sentence), tokens, table)]
        if self.reviser:
            votes.append(self.reviser(states[..., self.width :], tokens, table, lengths))
        return self.reach(nodes).float(), votes


def mean_vote(votes: list[Vote]) -> Vote:
    """The cells and sums are the last one's."""
    triggers, labels = (torch.stack([vote[at] for vote in votes]).mean(0) for at in (0, 1))
    return votes[-1]._replace(triggers=triggers, labels=labels)


def pick(vectors: Tensor, first: Tensor, second: Tensor) -> Tensor:
    """`vectors[first, second]` of an (A, B, width) tensor, with a much faster gradient on a CPU."""
    return embedding(first * vectors.shape[1] + second, vectors.flatten(0, 1))
