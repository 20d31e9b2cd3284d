"""The `concepts` model as users meet it: documents with linked mentions in, and with their concepts' relations out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Self

import numpy as np

from bioglean.document import ConceptRelation, Document
from bioglean.formats.findings.words import CORRELATIONS, of_relation
from bioglean.models.concepts.batch import Batch, batches
from bioglean.models.concepts.evidence import MOST, Witness, bearing
from bioglean.models.concepts.passages import ids_of
from bioglean.models.concepts.priors import Priors
from bioglean.models.concepts.reading import Feed, Findings, Reader, findings_of, found_scores
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration, logit
from bioglean.neural.runtime.session import Session

#: The export's name in a model folder.
NETWORKS = "networks.onnx"
#: The least chance at which a direction is claimed.
_DIRECTED = 0.7
#: For two canonical ids, the signs with which sentences state that the first acts on the second.
Effects = dict[tuple[str, str], set[int]]


@dataclass(frozen=True)
class ConceptExtractor:
    reader: Reader
    style: int
    priors: Priors
    networks: Session
    calibration: Calibration
    #: What a relation must score besides, unless both its concepts have a given mention.
    least_score: float = 0
    needs, gives = ("entities", "ids", "relations"), ("concept_relations",)

    @classmethod
    def load(cls, folder: Path, device: str, plain: bool, style: str | None = None) -> Self:
        """It relates as the corpus does that `style` names. With none it follows its first, and leans to precision."""
        manifest = read_manifest(folder)
        at = next((at for at, each in enumerate(manifest["styles"]) if each["name"] == style), 0)
        calibration = Calibration.from_manifest(manifest["styles"][at])
        networks, least = Session(folder / NETWORKS), 0 if style else manifest["settings"]["least_score"]
        return cls(Reader.from_manifest(manifest), at, Priors.load(folder), networks, calibration, least)

    @property
    def entity_types(self) -> set[str]:
        return {name for pair in self.reader.styles[self.style].marks for name in pair}

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with one relation at most for two concepts, in place of any that they had."""
        schema, found = self.reader.schema(self.style), [list[ConceptRelation]() for _ in documents]
        findings, effects = list(map(findings_of, documents)), list(map(_effects, documents))
        linked = [(at, each) for at, each in enumerate(documents) if any(entity.refs for entity in each.entities)]
        for batch in batches(passage for at, each in linked for passage in schema.passages(each, at)):
            places = [passage.document for passage in batch.passages]
            for at, relation in self._within(batch, [findings[at] for at in places], [effects[at] for at in places]):
                found[places[at]].append(relation)
        return list(map(_with_relations, documents, found))

    def _within(
        self, batch: Batch, findings: Sequence[Findings], effects: Sequence[Effects]
    ) -> Iterator[tuple[int, ConceptRelation]]:
        """Each relation with its passage's place. `findings` and `effects` are those of each passage's document."""
        reader, labels, wording = self.reader, self.reader.labels, self.reader.wording(batch)
        found, signs = found_scores(batch, findings), np.array([CORRELATIONS.get(label, 0) for label in labels])
        pairs, links = self._answers(reader.feeds(batch, wording, self.style, found, self.priors.features(batch)))
        witness = Witness(batch, findings, links[:, :-3], bearing(batch, wording, findings, found, signs))
        chances = pairs[:, :-3] * (reader.styles[self.style].allowed(batch, reader.kinds, labels) & witness.borne)
        ends, owners = [(batch.ids[a], batch.ids[b]) for a, b in batch.pairs.tolist()], batch.owner.pairs.tolist()
        sides = np.where(pairs[:, -2:].max(1) >= _DIRECTED, pairs[:, -3:].argmax(1), 0)
        for pair, ((a, b), passage) in enumerate(zip(ends, owners, strict=True)):
            for side, acting in ((2, (b, a)), (1, (a, b))) if effects[passage] else ():
                for sign in effects[passage].get(acting, ()):
                    chances[pair, signs == -sign], sides[pair] = 0, side
        sureness, given = _sureness(batch)[:, batch.pairs].prod(2)
        scores = self.calibration.scores(logit(chances.max(1))) * sureness
        kept = (scores >= self.calibration.threshold) & ((scores >= self.least_score) | (given > 0)) & chances.any(1)
        for pair in np.flatnonzero(kept).tolist():
            label, side, score = int(chances[pair].argmax()), int(sides[pair]), round(float(scores[pair]), 4)
            (evidence, modifiers), (head, tail) = witness.testimony(pair, label), ends[pair][:: -1 if side == 2 else 1]
            if evidence:
                relation = ConceptRelation(
                    labels[label], head, tail, score=score, modifiers=modifiers, evidence=evidence, directed=side > 0
                )
                yield owners[pair], relation

    def _answers(self, feeds: Sequence[Feed]) -> tuple[np.ndarray, np.ndarray]:
        """Of the pairs and of the links. Run together, a passage's last digits would depend on the others."""
        outputs = [(self.networks.run(feed._asdict()), len(feed.pairs)) for feed in feeds]
        return np.concatenate([rows[:at] for rows, at in outputs]), np.concatenate([rows[at:] for rows, at in outputs])


def _with_relations(document: Document, relations: Sequence[ConceptRelation]) -> Document:
    """With the best of each pair's, and the ids spelt as its mentions first have them."""
    by_pair = defaultdict(list)
    for relation in relations:
        by_pair[frozenset((relation.head, relation.tail))].append(relation)
    spelt = {
        name: ref for each in reversed(document.entities if relations else ()) for name, ref in ids_of(each).items()
    }
    best = (own[0] if len(own) == 1 else _best(own) for own in by_pair.values())
    return document.changed(concept_relations=tuple(r.changed(head=spelt[r.head], tail=spelt[r.tail]) for r in best))


def _effects(document: Document) -> Effects:
    entities, effects = {entity.id: entity for entity in document.entities}, defaultdict(set)
    for relation in document.relations:
        sign = of_relation(relation.type, relation.subtype).sign
        if sign and not relation.modifiers and relation.head in entities and relation.tail in entities:
            for ends in product(ids_of(entities[relation.head]), ids_of(entities[relation.tail])):
                effects[ends].add(sign)
    return dict(effects)


def _sureness(batch: Batch) -> np.ndarray:
    """(2, C): the tagger's best score for a mention of each concept, and whether one was given, and so is sure."""
    best, scores = np.zeros((len(batch.ids), 2)), [entity.score for entity in batch.entities]
    np.maximum.at(best, batch.places[0], [(1, 1) if score is None else (score, 0) for score in scores])
    return best.T


def _best(relations: list[ConceptRelation]) -> ConceptRelation:
    """Of one pair's relations in several passages the surest stated one, with the evidence of those that agree."""
    best, *others = sorted(relations, key=lambda each: (bool(each.modifiers), -(each.score or 0)))
    alike = (each for each in [best, *others] if (each.type, each.modifiers) == (best.type, best.modifiers))
    return best.changed(evidence=tuple(dict.fromkeys(span for each in alike for span in each.evidence))[:MOST])
