"""What a relation model learns from: labelled pairs, and a split on which to make its choices."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from bioglean.corpora.splits import load_split
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.models.relations.candidates import Pair, Schema, candidate_pairs, gold_labels
from bioglean.models.relations.decisions import annotate
from bioglean.neural.manifest import write_manifest
from bioglean.scoring.relations import score_relations

#: Coarse, so that a small selection split is not overfitted; and from the middle outwards, which settles ties.
THRESHOLDS = sorted((step / 20 for step in range(2, 19)), key=lambda threshold: abs(threshold - 0.5))


class Example(NamedTuple):
    pair: Pair
    target: int


@dataclass(frozen=True)
class TrainingData:
    schema: Schema
    #: A pair with two relations is two examples.
    examples: list[Example]
    selection: Sequence[Document]
    selection_pairs: list[Pair]

    @classmethod
    def load(cls, corpus: Path, selection: str, fold: int | None) -> Self:
        """Read the training split and the selection split of a prepared corpus."""
        return cls.of(load_split(corpus, "train", fold), load_split(corpus, selection, fold), corpus)

    @classmethod
    def of(cls, train: Sequence[Document], selection: Sequence[Document], source: Path) -> Self:
        schema = Schema.learn(train)
        pairs = candidate_pairs(train, schema)
        examples = [
            Example(pair, target)
            for pair, labels in zip(pairs, gold_labels(train, pairs), strict=True)
            for target in [schema.labels.index(label) + 1 for label in labels] or [0]
        ]
        if not any(example.target for example in examples):
            raise InputError(source, "no positive examples: the training split has no relation within a sentence")
        if not any(document.relations for document in selection):
            raise InputError(source, "no positive examples: the split that settings are chosen on has no relation")
        return cls(schema, examples, selection, candidate_pairs(selection, schema))

    def draw(self, negatives: float | None, rng: random.Random) -> list[Example]:
        """Every positive example, and at most `negatives` negative ones for each."""
        if negatives is None:
            return self.examples
        positive = [example for example in self.examples if example.target]
        negative = [example for example in self.examples if not example.target]
        return positive + rng.sample(negative, min(round(negatives * len(positive)), len(negative)))

    def f1(self, probabilities: np.ndarray, threshold: float | None = None) -> float:
        """F1 on the selection split, given the probabilities of `selection_pairs`."""
        predicted = annotate(self.selection, self.selection_pairs, probabilities, self.schema, threshold)
        return score_relations(self.selection, predicted).total.f1

    def best_threshold(self, probabilities: np.ndarray) -> float:
        return max(THRESHOLDS, key=lambda threshold: self.f1(probabilities, threshold))

    def describe_model(self, folder: Path, method: str, **fields: Any) -> None:
        """Write the manifest of a model that was trained on this data."""
        schema = {"labels": self.schema.labels, "types": self.schema.types}
        write_manifest(folder, "relations", method=method, **schema, **{"threshold": None, "history": [], **fields})
