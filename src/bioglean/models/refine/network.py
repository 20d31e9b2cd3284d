"""The network: one pass of the encoder, candidate triggers, a first table, and the step that revises it.

The letters for shapes are those of `table`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from bioglean.models.events.frames import Frame
from bioglean.models.refine.answers import Key, entity_keys
from bioglean.models.refine.labels import Labels
from bioglean.models.refine.settings import Network
from bioglean.models.refine.table import Judge, Logits, Table, pick
from bioglean.neural.encoder import Encoder
from bioglean.neural.training.device import device_of
from bioglean.neural.training.dropout import Dropout, cheapen_dropout
from bioglean.neural.training.layers import BiLSTM, length_mask

#: How many tokens a trigger or term can have on each side of its anchor.
REACH = 7


class Reading(NamedTuple):
    tokens: Tensor  # (B, N, 2 * lstm)
    words: Tensor  # (B, N, the encoder's width)
    lengths: Tensor  # (B,)
    anchors: Tensor  # (B, N, trigger and term types): logits

    @property
    def real(self) -> Tensor:
        return length_mask(self.lengths, self.tokens.shape[1])


class Beliefs(NamedTuple):
    """What one step tells the next, as probabilities."""

    triggers: Tensor  # (B, E): 0 for a node that is no trigger
    roles: Tensor  # (B, E, E, roles)
    filled: Tensor  # (B, E, roles): the roles that each node has in any row
    held: Tensor  # (B, E, roles): the roles that each node's own row holds


def beliefs_of(triggers: Tensor, roles: Tensor, table: Table) -> Beliefs:
    """From the rows' probabilities, (R,) and (R, E, 1 + roles)."""
    batch, size = table.at.shape
    rows = table.sentence, table.node
    square = roles.new_zeros(batch, size, size, roles.shape[-1] - 1).index_put_(rows, roles[..., 1:])
    return Beliefs(triggers.new_zeros(batch, size).index_put_(rows, triggers), square, square.sum(1), square.amax(2))


class RefineNetwork(nn.Module):
    def __init__(self, encoder: Encoder, labels: Labels, settings: Network) -> None:
        super().__init__()
        self.encoder, self.labels, self.settings = encoder, labels, settings
        width, schema = 2 * settings.lstm, labels.events
        self._marks = {name: index for index, name in enumerate(schema.entity_types, 1)}
        self.marks = nn.Embedding(1 + len(schema.entity_types), encoder.width, padding_idx=0)
        self.marks.weight.data *= 0.02  # the scale of the word-piece vectors
        self.dropout = Dropout(settings.dropout)
        self.lstm = BiLSTM(encoder.width, settings.lstm)
        self.skip = nn.Linear(encoder.width, width)
        self.anchors = nn.Linear(width, len(schema.span_types))
        nn.init.constant_(self.anchors.bias, -5.0)  # few tokens are anchors
        self.types = nn.Embedding(len(labels.types), width)
        self.types.weight.data *= 0.3
        self.reach = nn.Sequential(nn.Linear(width, settings.cell), nn.GELU(), nn.Linear(settings.cell, 2 + 2 * REACH))
        self.judge = Judge(width, width, settings.cell, labels, settings.dropout)
        self.reviser = Reviser(encoder.width + width, width, labels, settings)
        cheapen_dropout(encoder)
        if settings.freeze_vocabulary:
            encoder.freeze_vocabulary()

    def read(self, frames: Sequence[Frame], sentences: Sequence[Sequence[str]]) -> Reading:
        """`sentences` are the frames' words, some of which training hides."""
        device, size = device_of(self), max(map(len, frames))
        marks = [[self._marks.get(frame.masked.get(at, ""), 0) for at in range(size)] for frame in frames]
        words = self.encoder(sentences, marks=self.marks(torch.tensor(marks, device=device))).words
        lengths, seen = torch.tensor([len(frame) for frame in frames], device=device), self.dropout(words)
        tokens = self.dropout(self.lstm(seen, lengths) + self.skip(seen))
        return Reading(tokens, words, lengths, self.anchors(tokens).float())

    def table(self, frames: Sequence[Frame], chosen: Tensor, extra: Sequence[Iterable[Key]] = ()) -> Table:
        """The table of the given entities, the `chosen` anchors, (B, N, types), and each sentence's `extra` nodes."""
        keys = [set(entity_keys(frame, self.labels)) for frame in frames]
        for sentence, at, label in chosen.nonzero().tolist():
            keys[sentence].add((at, label, -1))
        for nodes, more in zip(keys, extra, strict=False):
            nodes.update(more)
        return Table.of([sorted(nodes) for nodes in keys], self.labels, chosen.device)

    def nodes(self, reading: Reading, table: Table) -> Tensor:
        """(B, E, 2 * lstm)."""
        sentences = torch.arange(len(table.at), device=table.at.device)[:, None]
        return pick(reading.tokens, sentences, table.at) + self.types(table.types)

    def reaches(self, nodes: Tensor) -> Tensor:
        """(B, E, 2, 1 + REACH): logits of how far a node's span goes to the left, and to the right."""
        return self.reach(nodes).float().unflatten(-1, (2, -1))


class Reviser(nn.Module):
    """Rereads the sentence once for each row, and predicts that row afresh.

    The tokens are marked with the row's trigger, and with what the last step believed of every other row. The row's own
    beliefs are always masked: they are nearly all right on the training set, so a step that saw them would copy them.
    """

    def __init__(self, inputs: int, tokens: int, labels: Labels, settings: Network) -> None:
        super().__init__()
        width = settings.cell
        self.project = nn.Linear(inputs, width)
        self.own, self.other = nn.Embedding(len(labels.types), width), nn.Embedding(len(labels.types), width)
        self.other.weight.data *= 0.5
        self.messages = nn.Linear(2 + 3 * len(labels.roles), width, bias=False)
        self.sides = nn.Embedding(3, width)
        self.sides.weight.data *= 0.3
        self.lstm = BiLSTM(width, settings.reader)
        self.dropout = Dropout(settings.dropout)
        self.judge = Judge(2 * settings.reader + width, tokens, width, labels, settings.dropout)

    def prepare(self, reading: Reading) -> Tensor:
        """(B, N, width): the part of the input that is the same for every row and step."""
        return self.project(torch.cat([self.dropout(reading.words), reading.tokens], dim=-1)).float()

    def forward(
        self, tokens: Tensor, lengths: Tensor, sums: Tensor, table: Table, beliefs: Beliefs
    ) -> tuple[Logits, Tensor]:
        sentence, node, own = table.sentence, table.node, table.own[..., None]
        at, types, real = table.at[sentence], table.types[sentence], table.real[sentence, :, None]  # (R, E) each
        trigger = beliefs.triggers[sentence, :, None]
        messages = [
            trigger,
            (table.rank.diff(dim=1, prepend=torch.zeros_like(table.rank[:, :1])))[sentence, :, None].float(),
            (beliefs.filled[sentence] - beliefs.roles[sentence, node]).clamp(max=1),  # its roles in other rows
            beliefs.held[sentence],
            beliefs.roles[sentence, :, node],  # this row's trigger as its filler
        ]
        marks = self.messages(torch.cat(messages, dim=-1)) + self.other(types) * (trigger + messages[1])
        marks = torch.where(own, self.own(types), marks) * real  # (R, E, width)

        size = int(lengths[sentence].max())
        side = (torch.arange(size, device=at.device) - table.diagonal(at)[:, None]).sign()  # (R, N)
        inputs = tokens[:, :size].index_select(0, sentence) + self.sides(1 + side)
        inputs = inputs.scatter_add(1, at[..., None].expand_as(marks), marks)
        states = self.lstm(inputs, lengths[sentence])  # (R, N, 2 * reader)
        rows = torch.arange(len(at), device=at.device)[:, None]
        nodes = torch.cat([pick(states, rows, at), marks + self.other(types) + pick(tokens, sentence[:, None], at)], -1)
        return self.judge(self.dropout(nodes), sums, table)
