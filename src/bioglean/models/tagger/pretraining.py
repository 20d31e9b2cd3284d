"""Training a network's lower layers to guess the next word and the last one."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from bioglean.models.tagger.network import Reader, tensors
from bioglean.models.tagger.reading import Stream, positions
from bioglean.models.tagger.shelf import batches
from bioglean.models.tagger.spelling import ENDING, LOWER, SHAPE
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

_COMMON, _RARE = 10_240, 2048  # classes: one for each common word, and for the rest by their shape and ending
_NARROW, _HELD = 256, 64  # the width below the classes, and the most passages on which epochs are chosen


class _LanguageModels(nn.Module):
    def __init__(self, reader: Reader, classes: int) -> None:
        super().__init__()
        self.reader, units = reader, reader.project.out_features
        self.ahead, self.back = nn.Linear(units, _NARROW), nn.Linear(units, _NARROW)
        self.classify = nn.Linear(_NARROW, classes)

    def forward(self, spelt: Tensor, words: Tensor, flags: Tensor, classes: Tensor, **_: Tensor) -> Tensor:
        ahead, back = map(self.reader.dropout, self.reader(spelt, words, flags)[1:])
        guesses = self.classify(torch.cat([self.ahead(ahead[:-1]), self.back(back[1:])]))
        return cross_entropy(guesses, torch.cat([classes[1:], classes[:-1]]))


def pretrain(reader: Reader, stream: Stream, passages: np.ndarray, settings: Training, run: Run) -> None:
    classes, held = _classes(stream, passages), min(_HELD, 1 + len(passages) // 20)
    models = _LanguageModels(reader, int(classes.max()) + 1).to(reader.table.weight.device)

    def loss(batch: np.ndarray) -> Tensor:
        return models(**tensors(stream.feed(batch) | {"classes": classes[stream.words[positions(batch)]]}, models))

    fit(
        models,
        lambda _, rng: batches(passages[:-held], settings.batch_size, rng),
        loss,
        lambda: -loss(passages[-held:]).item(),
        settings,
        run,
    )


def _classes(stream: Stream, passages: np.ndarray) -> np.ndarray:
    """One for each distinct word."""
    _, lower = np.unique(stream.spellings[:, LOWER], return_inverse=True)
    counts = np.bincount(lower[stream.words[positions(passages)]], minlength=len(lower))
    ranks = np.argsort(np.argsort(-counts, kind="stable"))[lower]
    rare = _COMMON + (stream.spellings[:, SHAPE] ^ stream.spellings[:, ENDING]) % _RARE
    return np.unique(np.where(ranks < _COMMON, ranks, rare), return_inverse=True)[1]
