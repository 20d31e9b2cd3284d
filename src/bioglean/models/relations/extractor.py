"""Any trained relation model, from its folder alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.models.fast.extractor import FastExtractor
from bioglean.models.intake import Inputs, as_documents
from bioglean.models.relations.candidates import Pair, Schema, candidate_pairs, warn_of_no_pairs
from bioglean.models.relations.decisions import annotate
from bioglean.neural.manifest import MANIFEST, read_manifest

#: Pairs to their probabilities, (pairs, classes).
Classifier = Callable[[Sequence[Pair]], np.ndarray]


@dataclass(frozen=True)
class RelationExtractor:
    schema: Schema
    classifier: Classifier
    threshold: float | None
    task = "relations"

    @property
    def entity_types(self) -> set[str]:
        return set(self.schema.entity_types)

    def extract(self, documents: Inputs) -> list[Document]:
        """The documents, with the relations found among their given entities in place of any that they had."""
        documents = as_documents(documents)
        pairs = candidate_pairs(documents, self.schema)
        if documents and not pairs:
            warn_of_no_pairs(self.schema)
        return annotate(documents, pairs, self.classifier(pairs), self.schema, self.threshold)


def load_extractor(
    folder: Path | str, device: str = "auto", caches: Sequence[Path] = (), plain: bool = False
) -> RelationExtractor | FastExtractor:
    """Load a model. Given `caches`, one for each of its embeddings, a BiLSTM reads them instead of embedding."""
    folder = Path(folder)
    manifest = read_manifest(folder)
    if manifest["kind"] != "relations":
        raise InputError(folder, f"not a relation model: its kind is {manifest['kind']!r}")
    if missing := [key for key in ("method", "labels", "types", "threshold", "settings") if key not in manifest]:
        raise InputError(folder / MANIFEST, f"it lacks {', '.join(missing)}")
    if manifest["method"] == "fast":
        return FastExtractor.load(folder, manifest, device, plain)
    classifier = _classifier(folder, manifest, device, caches)
    return RelationExtractor(Schema.from_manifest(manifest), classifier, manifest["threshold"])


def _classifier(folder: Path, manifest: dict[str, Any], device: str, caches: Sequence[Path]) -> Classifier:
    # Each method imports a library that takes seconds to load, and that the others do not need.
    match manifest["method"]:
        case "bilstm":
            from bioglean.models.bilstm.classifier import BilstmClassifier

            return BilstmClassifier(folder, manifest, device, caches)
        case "finetuned":
            from bioglean.models.finetuned.network import FinetunedClassifier

            return FinetunedClassifier(folder, manifest, device)
        case "svm":
            from bioglean.models.baselines.svm import SvmClassifier

            return SvmClassifier(folder, manifest)
        case "always-positive":
            from bioglean.models.baselines.always_positive import AlwaysPositive

            return AlwaysPositive(manifest)
    raise InputError(folder / MANIFEST, f"unknown method {manifest['method']!r}")
