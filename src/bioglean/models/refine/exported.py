"""The graphs in ONNX Runtime, a sentence to a thread."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np

from bioglean.models.events.frames import Frame
from bioglean.models.refine.drafts import Graphs
from bioglean.models.refine.labels import Rules
from bioglean.neural.runtime.session import Session
from bioglean.neural.slots.stored import ExportedReader
from bioglean.neural.slots.vocabulary import Vocabulary

#: In a model folder, the exports of what follows the encoder.
TABLE, PAIRS = "table.onnx", "pairs.onnx"
R = TypeVar("R")


class Exported:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._reader, self._vocabulary = ExportedReader(folder, vocabulary), vocabulary
        self.graphs = Graphs(Session(folder / TABLE).outputs, Session(folder / PAIRS).outputs)

    def map(
        self, function: Callable[[Frame, np.ndarray], R], frames: Sequence[Frame], rules: Rules
    ) -> Sequence[R | None]:
        return self._reader.map(function, frames, lambda frame: rules.slots(frame, self._vocabulary))
