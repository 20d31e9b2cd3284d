"""The `fast` model as users meet it: documents with entities in, documents with relations out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from bioglean.document import Document, Relation
from bioglean.models.fast.exported import Exported
from bioglean.models.fast.layout import Layout, lay_out
from bioglean.models.fast.scores import Scores
from bioglean.models.relations.candidates import Schema
from bioglean.models.relations.wording import as_worded
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.runtime.session import takes_export
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.slots.vocabulary import Vocabulary


@dataclass(frozen=True)
class FastExtractor:
    scores: Scores
    vocabulary: Vocabulary
    #: For each sentence, (its pairs, labels + subtypes), unless it is passed over.
    logits: Callable[[Sequence[Layout]], Sequence[np.ndarray | None]]
    #: The labels that hold whatever the sentence's stance.
    impartial: Sequence[str] = ()
    needs, gives = ("entities",), ("relations",)

    @classmethod
    def load(cls, folder: Path, device: str, plain: bool) -> Self:
        """Unless `plain`, the encoder runs in 8 bits on a CPU, and the network in half precision on CUDA."""
        manifest, exported = read_manifest(folder), takes_export(folder, device, plain)
        schema, vocabulary = Schema.from_manifest(manifest), load_vocabulary(folder, manifest["encoder"])
        found = Calibration.from_manifest(manifest["found"]) if "found" in manifest else None
        scores, impartial = Scores(schema, Calibration.from_manifest(manifest), found), manifest.get("impartial", ())
        if exported:
            return cls(scores, vocabulary, Exported(folder, vocabulary), impartial)
        from bioglean.models.fast.network import load_network  # PyTorch takes seconds to import

        network = load_network(folder, manifest, vocabulary, device)
        return cls(scores, vocabulary, lambda layouts: network.predict(layouts, half=not plain), impartial)

    @property
    def schema(self) -> Schema:
        return self.scores.schema

    @property
    def entity_types(self) -> set[str]:
        return set(self.schema.entity_types)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with the relations found among their given entities in place of any that they had."""
        layouts = lay_out(documents, self.schema, self.vocabulary)
        found: list[list[Relation]] = [[] for _ in documents]
        for layout, logits in zip(layouts, self.logits(layouts), strict=True):
            if logits is not None:
                found[layout.document] += self.scores.relations(layout, logits)
        return [
            replace(each, relations=as_worded(each, own, self.impartial))
            for each, own in zip(documents, found, strict=True)
        ]
