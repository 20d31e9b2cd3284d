"""A relation model that classifies one pair at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from bioglean.document import Document
from bioglean.models.relations.candidates import Pair, Schema, candidate_pairs
from bioglean.models.relations.decisions import annotate
from bioglean.neural.manifest import read_manifest


@dataclass(frozen=True)
class RelationExtractor:
    schema: Schema
    classifier: Callable[[Sequence[Pair]], np.ndarray]
    threshold: float | None
    needs, gives = ("entities",), ("relations",)

    @property
    def entity_types(self) -> set[str]:
        return set(self.schema.entity_types)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with the relations found among their given entities in place of any that they had."""
        pairs = candidate_pairs(documents, self.schema)
        return annotate(documents, pairs, self.classifier(pairs), self.schema, self.threshold)


class Classifier:
    """Pairs to their probabilities, (pairs, classes). A subclass is made of a folder, its manifest and a device."""

    __init__: Callable[..., None]
    __call__: Callable[..., np.ndarray]

    @classmethod
    def load(cls, folder: Path, device: str, plain: bool, **shortcuts: Any) -> RelationExtractor:
        manifest = read_manifest(folder)
        classifier = cls(folder, manifest, device, **shortcuts)
        return RelationExtractor(Schema.from_manifest(manifest), classifier, manifest["threshold"])
