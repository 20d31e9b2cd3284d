"""Logits from ONNX Runtime, a sentence to a thread."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from bioglean.models.fast.layout import PAIRS_AT_ONCE, Layout, views
from bioglean.neural.runtime.session import EXPORT, Session
from bioglean.neural.slots.stored import ExportedReader
from bioglean.neural.slots.vocabulary import Vocabulary

#: In a model folder, the export of what follows the encoder.
PAIRS = "pairs.onnx"
#: Each export, and what its weights' names begin with in the network.
EXPORTS = {EXPORT: "", PAIRS: "pairs."}


class Exported:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.reader, self._pairs = ExportedReader(folder, vocabulary), Session(folder / PAIRS)

    def __call__(self, layouts: Sequence[Layout]) -> list[np.ndarray | None]:
        return self.reader.map(self.pairs, layouts, lambda layout: layout.slots)

    def pairs(self, layout: Layout, states: np.ndarray) -> np.ndarray:
        logits = []
        for start in range(0, len(layout.pairs), PAIRS_AT_ONCE):
            slots, ends = views(layout, slice(start, start + PAIRS_AT_ONCE))
            first, last = slots.min(), slots.max()  # the network copies all the states that it is given
            feed = {"states": states[first : last + 1], "slots": slots - first, "ends": ends - first}
            logits.append(self._pairs.run(feed))
        return np.concatenate(logits)
