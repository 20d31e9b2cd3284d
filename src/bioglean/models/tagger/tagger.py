"""The tagger as users meet it: text in, documents with entities out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from bioglean.document import Document, Entity, Span
from bioglean.models.tagger.decoding import Candidate, candidates, variants_first, with_abbreviations
from bioglean.models.tagger.reading import read
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration, logit
from bioglean.neural.runtime.session import EXPORT, Session, in_threads, takes_export

Network = Callable[[Mapping[str, np.ndarray]], np.ndarray]


@dataclass(frozen=True)
class Tagger:
    entity_types: Sequence[str]
    #: Gives a document's tokens, and its mentions from a logit on.
    find: Callable[[Document, float], tuple[list[Span], list[Candidate]]]
    calibration: Calibration
    needs, gives = (), ("entities",)

    @classmethod
    def load(cls, folder: Path, device: str = "auto", plain: bool = False) -> Self:
        """Unless `plain`, it runs in 8 bits on a CPU. A folder of bioglean 0.2.0 always does."""
        manifest, exported = read_manifest(folder), takes_export(folder, device, plain)
        types, calibration = manifest["types"], Calibration.from_manifest(manifest)
        if "encoder" in manifest:
            from bioglean.models.tagger.spans import SpanScorer

            return cls(types, SpanScorer(folder, manifest), calibration)
        if exported:
            return cls(types, partial(_find, Session(folder / EXPORT).run, types), calibration)
        from bioglean.models.tagger.network import load_network  # PyTorch takes seconds to import

        return cls(types, partial(_find, load_network(folder, manifest, device).predict, types), calibration)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with the mentions that are found in them in place of all their annotations."""
        return in_threads(self._tagged, documents)

    def _tagged(self, document: Document) -> Document:
        slope, shift, threshold = self.calibration
        spans, found = self.find(document, float(logit(np.array(threshold)) - shift) / slope)
        scores, entities = self.calibration.scores(np.array([each.logit for each in found])).round(4).tolist(), []
        for number, (each, score) in enumerate(zip(found, scores, strict=True), 1):
            kind, start, end = self.entity_types[each.type], spans[each.first][0], spans[each.last][1]
            entities.append(Entity(f"T{number}", kind, start, end, document.text[start:end], score=score))
        return replace(document.unannotated(), entities=tuple(entities))


def _find(
    network: Network, types: Sequence[str], document: Document, least: float
) -> tuple[list[Span], list[Candidate]]:
    reading = read(document)
    if not reading.words:
        return [], []
    chances = np.concatenate([np.exp(network(feed)[own]) for feed, own in reading.feeds()])
    proposed = variants_first(candidates(chances, np.array(reading.flags)), types)
    return reading.spans, with_abbreviations([each for each in proposed if each.logit >= least], reading, least)
