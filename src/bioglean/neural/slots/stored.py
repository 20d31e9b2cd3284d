"""A model folder's vocabulary and export, which is all that the CPU needs to read slots. No PyTorch."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from bioglean.neural.manifest import checksum_of
from bioglean.neural.runtime.session import EXPORT, Session, in_threads
from bioglean.neural.slots.hub import cached_vocabulary
from bioglean.neural.slots.vocabulary import TOKENIZER, VECTORS, Slots, Vocabulary, Window

#: The subfolder that describes the transformer.
CONFIG = "encoder"
#: The export of a network that tells which sentences are worth reading. Only a student has one.
GATE = "gate.onnx"
_AT_ONCE = 128  # sentences whose outputs are held
T = TypeVar("T")
R = TypeVar("R")
_IN_USE: WeakValueDictionary[tuple[Any, ...], Vocabulary] = WeakValueDictionary()


def load_vocabulary(folder: Path, encoder: dict[str, Any]) -> Vocabulary:
    """A packed model's is not in its folder: the manifest's `encoder` has its name, revision and checksum.

    Models with equal vocabularies get the same one.
    """
    packed, files, positions = "sha256" in encoder, (folder / TOKENIZER, folder / VECTORS), encoder["positions"]
    key = (encoder["sha256"], positions) if packed else (*map(checksum_of, files), positions)
    if not (vocabulary := _IN_USE.get(key)):
        vocabulary = _IN_USE[key] = cached_vocabulary(encoder) if packed else Vocabulary.load(*files, positions)
    return vocabulary


class ExportedReader:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._session, self._vocabulary = Session(folder / EXPORT), vocabulary
        self._gate = Session(folder / GATE) if any(folder.glob(f"{GATE}*")) else None

    def read(self, slots: Slots) -> np.ndarray:
        """The outputs of a sentence's slots."""
        return self._read(self._vocabulary.windows(slots))

    def map(
        self, function: Callable[[T, np.ndarray], R], sentences: Sequence[T], slots: Callable[[T], Slots]
    ) -> list[R | None]:
        """The result for each sentence and its slots' outputs, or None where the gate sees nothing to find.

        Each network runs on many sentences in turn, while its weights are in the processor's cache.
        """
        results: list[R | None] = []
        for part in (sentences[at : at + _AT_ONCE] for at in range(0, len(sentences), _AT_ONCE)):
            windows = in_threads(self._if_likely, [list(self._vocabulary.windows(slots(each))) for each in part])
            read = zip(part, in_threads(lambda own: self._read(own) if own else None, windows), strict=True)
            results += in_threads(lambda each: None if each[1] is None else function(each[0], each[1]), read)
        return results

    def _if_likely(self, windows: list[Window]) -> list[Window]:
        likely = not self._gate or any(self._gate.run(each.feed)[0, each.own].max() >= 0 for each in windows)
        return windows if likely else []

    def _read(self, windows: Iterable[Window]) -> np.ndarray:
        return np.concatenate([self._session.run(each.feed)[0, each.own] for each in windows])
