"""A frozen transformer as an embedding: chosen layers side by side, averaged over each word's pieces."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from bioglean.embeddings.batches import Sentences, embed_by_length
from bioglean.errors import BiogleanError
from bioglean.files import atomic_folder, share_folder
from bioglean.neural.encoder import Encoder
from bioglean.neural.manifest import read_manifest, write_manifest
from bioglean.neural.training.device import choose_device

_ENCODER = "encoder"
_BATCH_WORDS = 1024


class TransformerEmbedder:
    def __init__(self, folder: Path, device: str = "auto") -> None:
        self._layers = read_manifest(folder)["layers"]
        self._encoder = Encoder.pretrained(folder / _ENCODER).to(choose_device(device)).eval()
        self.width: int = self._encoder.width * len(self._layers)

    def embed(self, sentences: Sentences) -> list[np.ndarray]:
        return embed_by_length(self._embed_batch, sentences, self.width, _BATCH_WORDS)

    @torch.inference_mode()
    def _embed_batch(self, sentences: Sentences) -> list[np.ndarray]:
        padded = self._encoder(sentences, layers=self._layers).words.cpu().numpy()  # (B, N, width)
        return [vectors[: len(words)].copy() for vectors, words in zip(padded, sentences, strict=True)]


def freeze_encoder(source: Path, layers: Sequence[int], folder: Path) -> None:
    """Make an embedding of a fetched encoder. Layer 0 is its input, and -1 its last."""
    encoder = Encoder.pretrained(source)
    depth = encoder.transformer.config.num_hidden_layers
    if missing := [layer for layer in layers if not -depth - 1 <= layer <= depth]:
        raise BiogleanError(f"config: embeddings.context.layers: {source} has layers 0 to {depth}, not {missing[0]}")
    with atomic_folder(folder) as draft:
        share_folder(source, draft / _ENCODER)
        width = encoder.width * len(layers)
        write_manifest(draft, "transformer", width=width, layers=list(layers), provenance=encoder.source)
