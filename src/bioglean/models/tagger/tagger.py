"""The tagger as users meet it: text in, documents with entities out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

from bioglean.document import Document, Entity, Span
from bioglean.models.tagger.decoding import Candidate, candidates, variants_first, with_abbreviations
from bioglean.models.tagger.reading import Reading, read
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration, logit
from bioglean.neural.runtime.session import EXPORT, Session, in_threads, takes_export

Network = Callable[[list[Mapping[str, np.ndarray]]], Iterable[np.ndarray]]
#: A document's tokens, and its mentions from a logit on.
Found = tuple[list[Span], list[Candidate]]
TOGETHER = 128  # documents whose passages the network is given at once


@dataclass(frozen=True)
class Tagger:
    entity_types: Sequence[str]
    find: Callable[[Sequence[Document], float], list[Found]]
    calibration: Calibration
    needs, gives = (), ("entities",)

    @classmethod
    def load(cls, folder: Path, device: str = "auto", plain: bool = False) -> Self:
        """Unless `plain`, it runs in 8 bits on a CPU, and in half precision on CUDA. One of 0.2.0 has only 8 bits."""
        manifest = read_manifest(folder)
        types, calibration = manifest["types"], Calibration.from_manifest(manifest)
        if "encoder" in manifest:
            from bioglean.models.tagger.spans import SpanScorer

            return cls(types, partial(_each_alone, SpanScorer(folder, manifest)), calibration)
        return cls(types, partial(_find, network_in(folder, manifest, device, plain), types), calibration)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with the mentions that are found in them in place of all their annotations."""
        slope, shift, threshold = self.calibration
        least = float(logit(np.array(threshold)) - shift) / slope
        parts = (documents[at : at + TOGETHER] for at in range(0, len(documents), TOGETHER))
        return [each for part in parts for each in map(self._tagged, part, self.find(part, least))]

    def _tagged(self, document: Document, mentions: Found) -> Document:
        spans, found = mentions
        scores, entities = self.calibration.scores(np.array([each.logit for each in found])).round(4).tolist(), []
        for number, (each, score) in enumerate(zip(found, scores, strict=True), 1):
            kind, start, end = self.entity_types[each.type], spans[each.first][0], spans[each.last][1]
            entities.append(Entity(f"T{number}", kind, start, end, document.text[start:end], score=score))
        return document.unannotated().changed(entities=tuple(entities))


def network_in(folder: Path, manifest: dict[str, Any], device: str, plain: bool = False) -> Network:
    if takes_export(folder, device, plain):
        return partial(in_threads, Session(folder / EXPORT).run)
    from bioglean.models.tagger.network import load_network  # PyTorch takes seconds to import

    return partial(load_network(folder, manifest, device).predict, half=not plain)


def answers(network: Network, documents: Sequence[Document]) -> list[tuple[Reading, np.ndarray]]:
    """Each document's tokens, with their (tokens, types, TAGS) chances."""
    readings = [(reading, list(reading.feeds())) for reading in map(read, documents)]
    outputs = iter(network([feed for _, feeds in readings for feed, _ in feeds]))
    return [(each, np.exp(np.concatenate([next(outputs)[own] for _, own in feeds]))) for each, feeds in readings]


def _each_alone(find: Callable[[Document, float], Found], documents: Sequence[Document], least: float) -> list[Found]:
    return in_threads(lambda document: find(document, least), documents)


def _find(network: Network, types: Sequence[str], documents: Sequence[Document], least: float) -> list[Found]:
    return [(each.spans, _decoded(each, chances, types, least)) for each, chances in answers(network, documents)]


def _decoded(reading: Reading, chances: np.ndarray, types: Sequence[str], least: float) -> list[Candidate]:
    proposed = variants_first(candidates(chances, reading.flags), types, reading.is_glued_variant)
    return with_abbreviations([each for each in proposed if each.logit >= least], reading, least)
