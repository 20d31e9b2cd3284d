"""The network. A batch is one run of T tokens with no padding, whatever its passages' lengths."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from bioglean.models.tagger.decoding import OUTSIDE, TAGS
from bioglean.models.tagger.settings import Shape
from bioglean.models.tagger.spelling import GROUPS
from bioglean.neural.runtime.graphs import Feed
from bioglean.neural.runtime.restore import fill
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.training.device import choose_device, device_of, half_precision, lstm_precision
from bioglean.neural.training.dropout import Dropout

#: A teacher gets this many bits for each token, which say where it stands in the names of a dictionary.
MARKS = 32
_ROW = 48  # tokens
_FEEDS = {"cpu": 1, "cuda": 64}  # in a batch of predictions
#: The lengths of several runs in one batch, each of which is read as if it were alone.
Runs = Sequence[int]


class FoldedLSTM(nn.LSTM):
    """Reads a long run as many short rows at once. Each row first reads the end of the one before."""

    def __init__(self, units: int, run_up: int) -> None:
        super().__init__(units, units)
        self.run_up = run_up

    def forward(self, vectors: Tensor, backwards: bool = False, runs: Runs = ()) -> Tensor:  # type: ignore[override]
        """(T, units) to (T, units)."""
        folds = self._folds_apart(runs, backwards) if runs else self._folds(vectors.shape[0], backwards, vectors.device)
        reads, step, row = (each.to(vectors.device) for each in folds)
        with lstm_precision():
            folded = vectors.float().index_select(0, reads.flatten()).view(self.run_up + _ROW, -1, self.input_size)
            states = super().forward(folded)[0]  # (steps, rows, units)
        return states.reshape(-1, self.hidden_size).index_select(0, step * reads.shape[1] + row)

    def _folds(self, length: int, backwards: bool, device: torch.device | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """The (steps, rows) tokens that are read, and the step and the row that give each token's state."""
        steps, starts = torch.arange(-self.run_up, _ROW, device=device), torch.arange(0, length, _ROW, device=device)
        reads, order = (steps[:, None] + starts).clamp(0, length - 1), torch.arange(length, device=device)
        if backwards:
            reads, order = length - 1 - reads, length - 1 - order
        row = order.div(_ROW, rounding_mode="trunc")
        return reads, order - _ROW * row + self.run_up, row

    def _folds_apart(self, runs: Runs, backwards: bool) -> tuple[Tensor, Tensor, Tensor]:
        folds, tokens, rows = [], 0, 0
        for length in runs:
            reads, step, row = self._folds(length, backwards)
            folds.append((reads + tokens, step, row + rows))
            tokens, rows = tokens + length, rows + reads.shape[1]
        reads, step, row = (torch.cat(each, -1) for each in zip(*folds, strict=True))
        return reads, step, row


class Reader(nn.Module):
    """The two directions never meet here, so it can be pretrained as a pair of language models."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.word_dropout, self.dropout = shape.word_dropout, Dropout(shape.dropout)
        self.table = nn.Embedding(shape.rows, shape.width, padding_idx=0)
        self.table.weight.data *= 0.05
        self.project, self.flags = nn.Linear(len(GROUPS) * shape.width, shape.units), nn.Embedding(16, shape.units)
        self.flags.weight.data *= 0.05
        self.ahead = nn.ModuleList(FoldedLSTM(shape.units, shape.run_up) for _ in range(shape.layers))
        self.back = nn.ModuleList(FoldedLSTM(shape.units, shape.run_up) for _ in range(shape.layers))
        self.norms = nn.ModuleList(nn.LayerNorm(shape.units) for _ in range(3))

    def forward(self, spelt: Tensor, words: Tensor, flags: Tensor, runs: Runs = ()) -> list[Tensor]:
        """Three of (T, units): each token alone, after what precedes it, and before what follows it."""
        rows = spelt % self.table.num_embeddings
        if self.training:  # a word that was never seen has some other word's rows
            unseen = torch.rand(len(rows), 1, device=rows.device) < self.word_dropout
            whole = rows[:, : GROUPS[0]]
            whole.copy_(torch.where(unseen & (whole > 0), torch.randint_like(whole, self.table.num_embeddings), whole))
        sums = torch.cat([group.sum(1) for group in self.table(rows).split(list(GROUPS), 1)], -1)
        states = [self.norms[0](self.project(sums).float().index_select(0, words) + self.flags(flags))]
        for layers, norm in ((self.ahead, self.norms[1]), (self.back, self.norms[2])):
            state = states[0]
            for depth, layer in enumerate(layers):
                read = layer(self.dropout(state), layers is self.back, runs)
                state = state + read if depth else read
            states.append(norm(state))
        return states


class TaggerNetwork(nn.Module):
    def __init__(self, shape: Shape, types: int, styles: int = 0) -> None:
        """With `styles` it is a teacher, which also gets each token's marks and the style of its corpus."""
        super().__init__()
        self.types, self.encoder, self.dropout = types, Reader(shape), Dropout(shape.dropout)
        self.narrow, self.context = nn.Linear(3 * shape.units, shape.lstm), nn.Linear(3 * shape.lstm, shape.lstm)
        self.hints = nn.Linear(MARKS + styles, shape.lstm) if styles else None
        self.norm = nn.LayerNorm(shape.lstm)
        self.ahead, self.back = FoldedLSTM(shape.lstm, shape.run_up), FoldedLSTM(shape.lstm, shape.run_up)
        self.hidden, self.classify = nn.Linear(3 * shape.lstm, shape.lstm), nn.Linear(shape.lstm, types * TAGS)
        self.classify.bias.data[OUTSIDE::TAGS] = 4  # few tokens are in mentions

    def forward(
        self,
        spelt: Tensor,
        words: Tensor,
        flags: Tensor,
        passage: Tensor,
        same: Tensor,
        to_long: Tensor,
        hints: Tensor | None = None,
        runs: Runs = (),
    ) -> Tensor:
        """(T, types, TAGS) logarithms of chances. The inputs are those of `Stream.feed`."""
        tokens = self.narrow(self.dropout(torch.cat(self.encoder(spelt, words, flags, runs), -1))).float()
        if self.hints is not None:
            tokens = tokens + 4 * self.hints(hints)
        active, at = gelu(tokens), torch.arange(tokens.shape[0], device=tokens.device)
        long = active.index_select(0, at + to_long) * (to_long != 0)[:, None]
        context = torch.cat([_means(active, same), _means(active, passage), long], -1)
        tokens = self.norm(tokens + self.context(self.dropout(context)))  # (T, lstm)
        dropped = self.dropout(tokens)
        states = torch.cat([tokens, self.ahead(dropped, False, runs), self.back(dropped, True, runs)], -1)
        logits = self.classify(gelu(self.hidden(self.dropout(states))))
        return logits.float().view(-1, self.types, TAGS).log_softmax(-1)

    def predict(self, feeds: Sequence[Feed], half: bool = False) -> list[np.ndarray]:
        """Each feed's output."""
        size = _FEEDS[device_of(self).type]
        return [each for at in range(0, len(feeds), size) for each in self.together(feeds[at : at + size], half)]

    @torch.no_grad()
    def together(self, feeds: Sequence[Feed], half: bool = False) -> list[np.ndarray]:
        runs, spelt = ([len(feed[name]) for feed in feeds] for name in ("words", "spelt"))
        joined = {name: np.concatenate([feed[name] for feed in feeds]) for name in feeds[0]}
        for name, sizes in (("words", spelt), ("passage", runs), ("same", runs)):  # each feed numbers these from 0
            joined[name] += np.repeat(np.cumsum(sizes) - sizes, runs)
        with half_precision(self, half):
            return np.split(self(**tensors(joined, self), runs=runs).cpu().numpy(), np.cumsum(runs[:-1], dtype=int))


def tensors(feed: Feed, network: nn.Module) -> dict[str, Tensor]:
    device = device_of(network)
    return {name: torch.from_numpy(array).to(device) for name, array in feed.items()}


def shape_in(settings: dict[str, Any]) -> Shape:
    return Shape(**{name: value for name, value in settings.items() if name in Shape.model_fields})


def load_network(folder: Path, manifest: dict[str, Any], device: str) -> TaggerNetwork:
    network = TaggerNetwork(shape_in(manifest["settings"]), len(manifest["types"]))
    fill(network, folder, choose_device(device), {EXPORT: ""})
    return network


class _Sums(torch.autograd.Function):
    """Adds whole rows. PyTorch's own operators would be exported as adding one number at a time."""

    @staticmethod
    def forward(ctx: Any, zeros: Tensor, groups: Tensor, vectors: Tensor) -> Tensor:
        ctx.save_for_backward(groups)
        return zeros.index_add(0, groups[:, 0], vectors)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, None, Tensor]:
        return None, None, gradient.index_select(0, ctx.saved_tensors[0][:, 0])

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        return graph.op("ScatterND", *inputs, reduction_s="add")


def _means(vectors: Tensor, groups: Tensor) -> Tensor:
    """For each of (T, width) vectors, the mean of its group. Groups are numbered below T."""
    sums, counts = (
        _Sums.apply(torch.zeros_like(each), groups[:, None], each).index_select(0, groups)
        for each in (vectors, torch.ones_like(vectors[:, :1]))
    )
    return sums / counts
