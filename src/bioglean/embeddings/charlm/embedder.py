"""Contextual string embeddings in plain PyTorch: the vectors of flair's `FlairEmbeddings`, without importing it."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from bioglean.embeddings.batches import Sentences, embed_by_length
from bioglean.embeddings.charlm.alphabet import Alphabet
from bioglean.files import atomic_folder, share_folder
from bioglean.neural.manifest import WEIGHTS, read_manifest, write_manifest
from bioglean.neural.training.device import choose_device, full_precision

_DIRECTIONS = ("forward", "backward")
_BATCH_CHARACTERS = 16_384
_CHUNK = 64  # steps whose states are in memory at once


class _Direction(nn.Module):
    """One language model, less its decoder. The layers have flair's names."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        manifest = read_manifest(folder)
        sizes = manifest["architecture"]
        self.alphabet = Alphabet(manifest["alphabet"])
        self.reads_forward, self.delimiter = sizes["is_forward_lm"], sizes["document_delimiter"]
        self.width: int = sizes["nout"] or sizes["hidden_size"]
        self.encoder = nn.Embedding(len(manifest["alphabet"]), sizes["embedding_size"])
        recurrent = {"lstm": nn.LSTM, "gru": nn.GRU}[sizes["recurrent_type"].lower()]
        self.rnn = recurrent(sizes["embedding_size"], sizes["hidden_size"], sizes["nlayers"])
        self.proj = nn.Linear(sizes["hidden_size"], sizes["nout"]) if sizes["nout"] else nn.Identity()
        weights = load_file(folder / WEIGHTS)
        self.load_state_dict({name: weights[name] for name in self.state_dict()})

    def forward(self, sentences: Sentences) -> Tensor:
        """(words, width), for all the sentences' words end to end."""
        device = self.encoder.weight.device
        texts, places = zip(*map(self._spell, sentences), strict=True)
        characters = pad_sequence(list(texts)).to(device)  # (T, B); padding follows all that is read
        steps = torch.tensor([step for sentence in places for step in sentence], device=device)  # (words,)
        rows = torch.tensor([row for row, sentence in enumerate(places) for _ in sentence], device=device)

        picked = torch.empty(len(steps), self.rnn.hidden_size, device=device)
        state = None
        for start in range(0, len(characters), _CHUNK):
            states, state = self.rnn(self.encoder(characters[start : start + _CHUNK]), state)  # (chunk, B, hidden)
            here = (start <= steps) & (steps < start + _CHUNK)
            picked[here] = states[steps[here] - start, rows[here]]
        return self.proj(picked)

    def _spell(self, words: Sequence[str]) -> tuple[Tensor, list[int]]:
        """The characters in reading order, and for each word the step that reads the space beyond it."""
        read = words if self.reads_forward else [word[::-1] for word in reversed(words)]
        spaces = [len(self.delimiter) + end - 1 for end in accumulate(len(word) + 1 for word in read)]
        numbers = self.alphabet.encode(self.delimiter + " ".join(read) + " ")
        return torch.from_numpy(numbers), spaces if self.reads_forward else spaces[::-1]


class CseEmbedder:
    """A word is the forward model's state just after it, joined to the backward model's just before it."""

    def __init__(self, folder: Path, device: str = "auto") -> None:
        self._models = [_Direction(folder / name).to(choose_device(device)).eval() for name in _DIRECTIONS]
        self.width: int = sum(model.width for model in self._models)

    def embed(self, sentences: Sentences) -> list[np.ndarray]:
        return embed_by_length(
            self._embed_batch, sentences, self.width, _BATCH_CHARACTERS, length=lambda words: len(" ".join(words))
        )

    @torch.inference_mode()
    def _embed_batch(self, sentences: Sentences) -> list[np.ndarray]:
        with full_precision():
            vectors = torch.cat([model(sentences) for model in self._models], dim=-1).cpu()
        return [part.numpy() for part in vectors.split([len(words) for words in sentences])]


def join_directions(forward: Path, backward: Path, folder: Path) -> None:
    """Make an embedding of two language models."""
    with atomic_folder(folder) as draft:
        for name, source in zip(_DIRECTIONS, (forward, backward), strict=True):
            share_folder(source, draft / name)
        write_manifest(draft, "cse", width=CseEmbedder(draft, "cpu").width)
