"""A trained BiLSTM at work, on cached vectors or on those of its own embedders."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bioglean.embeddings.cache import Cache
from bioglean.embeddings.embedder import load_embedder
from bioglean.models.bilstm.network import EMBEDDERS, AttentiveBiLSTM, Table
from bioglean.models.bilstm.settings import Bilstm
from bioglean.models.relations.candidates import Pair, Schema, Words
from bioglean.models.relations.extractor import Classifier
from bioglean.models.relations.neural import BATCH_SIZE, probabilities
from bioglean.neural.training.device import choose_device
from bioglean.neural.training.weights import load_weights
from bioglean.progress import track

#: The number of sequences whose vectors are in memory at once.
_CHUNK = 256


class BilstmClassifier(Classifier):
    def __init__(self, folder: Path, manifest: dict[str, Any], device: str, caches: Sequence[Path] = ()) -> None:
        """With `caches`, one for each of the model's embeddings in order, the embedders are not loaded."""
        widths, chosen = manifest["embeddings"], choose_device(device)
        self.classes = Schema.from_manifest(manifest).classes
        self.batch_size = BATCH_SIZE
        self.network = AttentiveBiLSTM(list(widths.values()), self.classes, Bilstm(**manifest["settings"]))
        load_weights(self.network, folder, chosen)
        self.caches = [Cache(cache) for cache in caches]
        self.embedders = [] if caches else [load_embedder(folder / EMBEDDERS / name, device) for name in widths]

    def __call__(self, pairs: Sequence[Pair]) -> np.ndarray:
        readers: dict[Words, list[int]] = {}
        for index, pair in enumerate(pairs):
            readers.setdefault(pair.to_embed(self.network.tagging), []).append(index)
        sequences = sorted(readers, key=len)
        found = np.zeros((len(pairs), self.classes))
        for start in track(range(0, len(sequences), _CHUNK), "sentence batches"):
            chunk = sequences[start : start + _CHUNK]
            logits = partial(self.network, self._tables(chunk))
            indices = [index for words in chunk for index in readers[words]]
            found[indices] = probabilities(logits, [pairs[index] for index in indices], self.classes, self.batch_size)
        return found

    def _tables(self, sequences: list[Words]) -> Sequence[Table]:
        if self.caches:
            return self.caches
        return [dict(zip(sequences, embedder.embed(sequences), strict=True)) for embedder in self.embedders]
