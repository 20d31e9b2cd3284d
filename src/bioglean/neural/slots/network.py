"""The PyTorch side: a pretrained encoder without its vocabulary, batches of slots, and the model's folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel

from bioglean.neural.encoder import ATTENTION, Encoder
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.slots.stored import CONFIG, GATE
from bioglean.neural.slots.vocabulary import Slots, Vocabulary
from bioglean.neural.training.batches import map_batches
from bioglean.neural.training.device import device_of, half_precision
from bioglean.neural.training.dropout import cheapen_dropout
from bioglean.neural.training.layers import length_mask
from bioglean.neural.training.weights import save_weights

_ROUND = 4  # batches are padded to a multiple of this, since a CPU compiles a kernel for each new shape


class SlotReader(nn.Module):
    """`forward(vectors (B, N, inputs), marks (B, N, K), lengths (B,))` gives each slot its outputs, (B, N, any).

    The export reads one window a call, and so has no padding and no `lengths`.
    """

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.inputs = inputs

    def read(self, vocabulary: Vocabulary, sentences: Sequence[Slots]) -> Tensor:
        """The outputs of all the slots, one sentence after another."""
        windows = [window for slots in sentences for window in vocabulary.windows(slots)]
        lengths = np.array([len(window.marks) for window in windows])
        shape = len(windows), min(lengths.max() + -lengths.max() % _ROUND, vocabulary.positions)
        vectors = np.zeros((*shape, self.inputs), np.float32)
        marks, own = np.zeros((*shape, windows[0].marks.shape[1]), np.int64), np.zeros(shape, bool)
        for row, (window, length) in enumerate(zip(windows, lengths, strict=True)):
            vectors[row, :length], marks[row, :length], own[row, window.own] = window.vectors, window.marks, True
        *inputs, kept = self.tensors(vectors, marks, lengths, np.flatnonzero(own))
        return self(*inputs).flatten(0, 1).index_select(0, kept)

    def tensors(self, *arrays: np.ndarray) -> list[Tensor]:
        return [torch.from_numpy(array).to(device_of(self)) for array in arrays]


class SlotNetwork(SlotReader):
    """One that has a transformer."""

    #: Whether training shows it every slot.
    steady = False

    def __init__(self, transformer: Any) -> None:
        super().__init__(transformer.get_input_embeddings().embedding_dim)
        self.width: int = transformer.config.hidden_size
        transformer.set_input_embeddings(None)
        transformer.pooler = None
        cheapen_dropout(transformer)
        self.encoder = transformer

    def encode(self, vectors: Tensor, lengths: Tensor | None) -> Tensor:
        real = None if lengths is None else length_mask(lengths, vectors.shape[1])
        return self.encoder(inputs_embeds=vectors, attention_mask=real).last_hidden_state

    @torch.no_grad()
    def predict(self, layouts: Sequence[Any], half: bool = False) -> list[np.ndarray]:
        """Each sentence's logits, from a subclass's `logits(layouts)`, of which a sentence has `rows(layout)`."""
        network: Any = self

        def of_batch(batch: list[Any]) -> list[np.ndarray]:
            with half_precision(self, half):
                logits = network.logits(batch).cpu().numpy()
            return np.split(logits, np.cumsum([network.rows(layout) for layout in batch[:-1]], dtype=int))

        size = sentences_at_once(self)
        return map_batches(of_batch, layouts, size, lambda layout: len(layout.slots.bags), "sentences")

    def store(self, vocabulary: Vocabulary, sentences: Sequence[Slots], folder: Path, gate: SlotReader | None) -> None:
        """Write the weights, the vocabulary and the exports. `sentences` are those of training."""
        from bioglean.neural.runtime.export import (  # slow to import, and prediction does not need it
            export,
            export_int8,
            typical,
        )

        save_weights(self, folder)
        vocabulary.save(folder)
        self.encoder.config.save_pretrained(folder / CONFIG)
        feeds = [window.feed for slots in typical(sentences) for window in vocabulary.windows(slots)]
        export_int8(self, feeds, folder / EXPORT)
        if gate:
            (folder / GATE).write_bytes(export(gate.cpu(), feeds[0]).SerializeToString())


def type_marks(vocabulary: Vocabulary, names: Sequence[str]) -> nn.Embedding:
    """A mark starts as the vector of its type's name, so the encoder first meets a mention as "gene" and its name.

    Marks count from 1, and 0 adds nothing.
    """
    bags = [vocabulary.bag(name.lower().split("_")) for name in names]
    return nn.Embedding.from_pretrained(torch.from_numpy(vocabulary.vectors([(), *bags])), False, 0)


def sentences_at_once(network: nn.Module) -> int:
    """In a batch of predictions."""
    return 256 if device_of(network).type == "cuda" else 32


def pretrained(name: Path | str, layers: int | None = None) -> tuple[Any, Vocabulary, dict[str, Any]]:
    """An encoder's transformer and vocabulary, and what a manifest says of it."""
    encoder = Encoder.pretrained(name, layers)
    tokenizer = Tokenizer.from_str(encoder.tokenizer.backend_tokenizer.to_str())
    vectors = encoder.transformer.get_input_embeddings().weight.detach().float().numpy()
    described = {**encoder.source, "positions": encoder.limit}
    return encoder.transformer, Vocabulary(tokenizer, vectors, encoder.limit), described


def stored_transformer(folder: Path) -> Any:
    """That of a model folder, with random weights for the enclosing network to replace."""
    return AutoModel.from_config(AutoConfig.from_pretrained(folder / CONFIG), attn_implementation=ATTENTION)
