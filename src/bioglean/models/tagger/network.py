"""The network, which scores every span for every type, so that mentions may nest."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from bioglean.models.tagger.layout import LONGEST, Layout
from bioglean.models.tagger.settings import Network
from bioglean.neural.slots.network import SlotNetwork, stored_transformer
from bioglean.neural.slots.vocabulary import Vocabulary
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.dropout import Dropout
from bioglean.neural.training.layers import BiLSTM
from bioglean.neural.training.weights import load_weights

_LETTER, _SPAN = 24, 48  # the widths of a byte's vector and of a span's


class TaggerNetwork(SlotNetwork):
    def __init__(self, transformer: Any, vocabulary: Vocabulary, types: int, settings: Network) -> None:
        super().__init__(transformer)
        self.vocabulary, self.settings = vocabulary, settings
        self.letters = nn.Embedding(256, _LETTER, padding_idx=0)
        self.spelling = nn.Linear(4 * _LETTER, settings.letters)
        self.spelt = nn.Linear(settings.letters, self.inputs)
        self.spelt.weight.data *= 0.05  # so that the encoder starts from what it knows
        self.spelt.bias.data *= 0
        self.dropout = Dropout(settings.dropout)
        self.narrow = nn.Linear(self.width + settings.letters, 2 * settings.lstm)
        self.lstm = BiLSTM(2 * settings.lstm, settings.lstm)
        self.parts = nn.Linear(2 * settings.lstm, 3 * _SPAN)
        self.widths = nn.Parameter(torch.zeros(LONGEST, _SPAN))
        self.classify = nn.Linear(_SPAN, types)
        nn.init.constant_(self.classify.bias, -6.0)  # few spans are mentions

    def forward(self, vectors: Tensor, marks: Tensor, lengths: Tensor | None = None) -> Tensor:
        """(B, N, LONGEST, types): the logit of the span that starts at a slot and has so many more."""
        letters = self.letters(marks)  # (B, N, LETTERS, _LETTER)
        runs = torch.cat([letters[:, :, :-3], letters[:, :, 1:-2], letters[:, :, 2:-1], letters[:, :, 3:]], dim=-1)
        spelling = self.spelling(runs).max(2).values.tanh()  # (B, N, letters)
        if self.training:
            draw = torch.rand_like(vectors[..., :1])
            vectors = vectors * (draw >= self.settings.word_dropout)
            spelling = spelling * (draw < 1 - self.settings.word_dropout / 2)
        states = self.encode(vectors + self.spelt(spelling), lengths)
        tokens = self.narrow(self.dropout(torch.cat([states, spelling.to(states.dtype)], dim=-1)))
        first, last, inner = self.parts(self.dropout(tokens + self.lstm(tokens, lengths))).float().chunk(3, dim=-1)

        size, more = vectors.shape[1], torch.arange(LONGEST, device=vectors.device)
        ends = (torch.arange(size, device=more.device)[:, None] + more).flatten()
        padded = nn.functional.pad(torch.cat([last, inner.cumsum(1)], dim=-1), (0, 0, 0, LONGEST))
        lasts, sums = padded.index_select(1, ends).reshape(-1, size, LONGEST, 2 * _SPAN).chunk(2, dim=-1)
        means = (sums - (inner.cumsum(1) - inner)[:, :, None]) / (1 + more[:, None])
        return self.classify(gelu(first[:, :, None] + lasts + means + self.widths)).float()

    def logits(self, layouts: Sequence[Layout]) -> Tensor:
        """(the tokens of all the sentences, LONGEST, types)."""
        return self.read(self.vocabulary, [layout.slots for layout in layouts])

    def rows(self, layout: Layout) -> int:
        return len(layout.slots.bags)


def load_network(folder: Path, manifest: dict[str, Any], vocabulary: Vocabulary, device: str) -> TaggerNetwork:
    types, settings = len(manifest["types"]), Network(**manifest["settings"])
    network = TaggerNetwork(stored_transformer(folder), vocabulary, types, settings)
    load_weights(network, folder, choose_device(device))
    return network
