"""The tagger as users meet it: text in, documents with entities out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from bioglean.document import Document, Entity
from bioglean.models.tagger.decoding import candidates
from bioglean.models.tagger.layout import Layout, lay_out
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.runtime.session import in_threads, takes_export
from bioglean.neural.slots.stored import ExportedReader, load_vocabulary
from bioglean.neural.slots.vocabulary import Vocabulary


@dataclass(frozen=True)
class Tagger:
    entity_types: Sequence[str]
    vocabulary: Vocabulary
    #: For each sentence, (its tokens, LONGEST, types).
    logits: Callable[[Sequence[Layout]], list[np.ndarray]]
    calibration: Calibration
    needs, gives = (), ("entities",)

    @classmethod
    def load(cls, folder: Path, device: str = "auto", plain: bool = False) -> Self:
        """Unless `plain`, the encoder runs in 8 bits on a CPU, and the network in half precision on CUDA."""
        manifest, exported = read_manifest(folder), takes_export(folder, device, plain)
        types, vocabulary = manifest["types"], load_vocabulary(folder, manifest["encoder"])
        calibration = Calibration.from_manifest(manifest)
        if exported:
            read = ExportedReader(folder, vocabulary).read
            return cls(types, vocabulary, lambda layouts: in_threads(read, (e.slots for e in layouts)), calibration)
        from bioglean.models.tagger.network import load_network  # PyTorch takes seconds to import

        network = load_network(folder, manifest, vocabulary, device)
        return cls(types, vocabulary, lambda layouts: network.predict(layouts, half=not plain), calibration)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with the mentions that are found in them in place of all their annotations."""
        layouts = lay_out(documents, self.vocabulary)
        proposed = list(candidates(layouts, self.logits(layouts)))
        scores = self.calibration.scores(np.array([candidate.logit for candidate in proposed]))
        found: list[list[Entity]] = [[] for _ in documents]
        for (index, start, end, kind, _), score in zip(proposed, scores, strict=True):
            if score >= self.calibration.threshold:
                name, text = f"T{len(found[index]) + 1}", documents[index].text[start:end]
                found[index].append(Entity(name, self.entity_types[kind], start, end, text))
        return [replace(d.unannotated(), entities=tuple(own)) for d, own in zip(documents, found, strict=True)]
