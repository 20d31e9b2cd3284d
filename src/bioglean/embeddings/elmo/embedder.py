"""ELMo as an embedding. Each sentence starts from a state of zeros, so none depends on another."""

import logging
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch.nn.utils.rnn import pad_sequence

from bioglean.embeddings.batches import Sentences, embed_by_length
from bioglean.embeddings.elmo.network import SENTENCE_END, SENTENCE_START, ElmoNetwork
from bioglean.embeddings.elmo.options import Options
from bioglean.neural.manifest import WEIGHTS, read_manifest
from bioglean.neural.training.device import choose_device, full_precision

_BATCH_WORDS = 4096
log = logging.getLogger(__name__)


class ElmoEmbedder:
    def __init__(self, folder: Path, device: str = "auto") -> None:
        manifest = read_manifest(folder)
        self.width: int = manifest["width"]
        self._layers = manifest["layers"]
        self._network = ElmoNetwork(Options.model_validate(manifest["options"]))
        self._network.load_state_dict(load_file(folder / WEIGHTS), assign=True)
        self._network.to(choose_device(device)).eval()

    def embed(self, sentences: Sentences) -> list[np.ndarray]:
        room = self._network.cnn.room
        if long := {word for words in sentences for word in words if len(_spell(word)) > room}:
            log.warning("ELMo reads a word's first %d bytes; %d are longer, such as %r", room, len(long), min(long))
        return embed_by_length(self._embed_batch, sentences, self.width, _BATCH_WORDS)

    @torch.inference_mode()
    def _embed_batch(self, sentences: Sentences) -> list[np.ndarray]:
        # The CNN reads each distinct word once. Rows 0 and 1 are the sentence's boundaries.
        distinct = dict.fromkeys(word for words in sentences for word in words)
        row_of = {word: row for row, word in enumerate(distinct, 2)}
        with full_precision():
            table = self._network.cnn([[SENTENCE_START], [SENTENCE_END], *map(_spell, distinct)])
        rows = [torch.tensor([0, *(row_of[word] for word in words), 1]) for words in sentences]
        lengths = torch.tensor([len(row) for row in rows], device=table.device)
        layers = self._network(table[pad_sequence(rows).to(table.device)], lengths)  # (1 + layers, N, B, 2 * width)
        joined = torch.cat([layers[layer] for layer in self._layers], dim=-1).cpu().numpy()
        return [joined[1 : 1 + len(words), column].copy() for column, words in enumerate(sentences)]


def _spell(word: str) -> bytes:
    return word.encode("utf-8", "surrogatepass")
