"""Pretraining one direction of CSE."""

import logging
import math
from collections.abc import Sequence
from pathlib import Path

import torch
from flair.models import LanguageModel
from torch import Tensor, nn

from bioglean.embeddings.charlm.alphabet import Alphabet, commonest_symbols
from bioglean.embeddings.charlm.blocks import PADDING, Blocks, Window, as_read, windows
from bioglean.embeddings.charlm.settings import CharLM, Direction
from bioglean.embeddings.charlm.store import new_language_model, read_language_model, write_language_model
from bioglean.embeddings.shards import HELDOUT, paragraphs, sample, take, training_shards
from bioglean.errors import InputError
from bioglean.neural.training.device import choose_device, lstm_precision
from bioglean.neural.training.loop import fit
from bioglean.neural.training.run import Run

_ALPHABET_SAMPLE = 20_000_000  # characters
log = logging.getLogger(__name__)


class _Reader(nn.Module):
    """A language model with its place in the text. That state is a buffer, so checkpoints hold it."""

    state: Tensor

    def __init__(self, model: LanguageModel, rows: int) -> None:
        super().__init__()
        self.model = model
        self.register_buffer("state", torch.stack(model.init_hidden(rows)))  # (h and c, layers, B, hidden)

    def forward(self, window: Window) -> Tensor:
        """The mean cross-entropy of a window, in nats."""
        inputs, targets = window.inputs.to(self.state.device), window.targets.to(self.state.device)
        before = torch.zeros_like(self.state) if window.first else self.state
        with lstm_precision():
            logits, _, after = self.model(inputs.contiguous(), before.unbind())  # (T, B, symbols)
        self.state = torch.stack(after).detach().float()
        return nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten().long(), ignore_index=PADDING)

    def bits_per_character(self, text: Sequence[Window]) -> float:
        counts = [int((window.targets != PADDING).sum()) for window in text]
        nats = sum(self(window).item() * count for window, count in zip(text, counts, strict=True))
        return nats / sum(counts) / math.log(2)


def train_charlm(
    text: Path, direction: Direction, settings: CharLM, run: Run, folder: Path, start: Path | None = None
) -> None:
    """Train a new model, or the one in the folder `start`. An epoch's score is minus its held-out bits a character."""
    shards = training_shards(text)
    heldout_lines = list(take(paragraphs(text / HELDOUT), settings.heldout_characters))
    if not heldout_lines:
        raise InputError(text / HELDOUT, "there is no held-out text")

    torch.manual_seed(run.seed)
    model = read_language_model(start, dropout=settings.dropout) if start else _untrained(shards, direction, settings)
    if model.decoder is None:
        raise InputError(start or folder, "the model was saved without its decoder, so it cannot be trained further")
    reader = _Reader(model, settings.training.batch_size).to(choose_device(run.device))
    alphabet = Alphabet(model.dictionary.get_items())

    def cut(lines: list[str]) -> list[Window]:
        numbers = alphabet.encode(as_read(lines, model.document_delimiter, model.is_forward_lm))
        return windows(numbers, settings.training.batch_size, settings.sequence_length)

    blocks, heldout = Blocks(shards, settings.block_characters, run.seed), cut(heldout_lines)
    # flair calls its character table `encoder`, the name by which `fit` knows a pretrained transformer.
    training = settings.training.model_copy(update={"encoder_learning_rate": settings.training.learning_rate})
    history = fit(
        reader,
        batches=lambda epoch, _: cut(blocks.read(epoch)),
        loss=reader,
        score=lambda: -reader.bits_per_character(heldout),
        settings=training,
        run=run,
    )
    bits = -max(epoch["score"] for epoch in history)
    log.info("%.3f bits per character on held-out text", bits)
    write_language_model(
        model,
        folder,
        bits_per_character=bits,
        history=history,
        settings=settings.model_dump(mode="json"),
        provenance=run.provenance,
    )


def _untrained(shards: list[Path], direction: Direction, settings: CharLM) -> LanguageModel:
    return new_language_model(
        commonest_symbols(sample(shards, _ALPHABET_SAMPLE), settings.alphabet_size),
        is_forward_lm=direction == "forward",
        hidden_size=settings.hidden_size,
        nlayers=settings.layers,
        embedding_size=settings.embedding_size,
        nout=settings.projection,
        dropout=settings.dropout,
    )
