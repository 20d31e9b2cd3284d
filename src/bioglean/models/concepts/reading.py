"""From passages to the arrays that the network takes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from bioglean.document import NEGATION, Document, Relation
from bioglean.formats.findings.words import of_relation
from bioglean.models.concepts.batch import Batch, parted
from bioglean.models.concepts.cues import Cues
from bioglean.models.concepts.passages import Schema
from bioglean.models.concepts.standing import pair_features
from bioglean.models.concepts.styles import Style
from bioglean.models.concepts.wording import Wording, wording_of


class Feed(NamedTuple):
    wording: np.ndarray  # (L, any)
    owners: np.ndarray  # (L,): each link's pair
    standing: np.ndarray  # (P, any)
    pairs: np.ndarray  # (P, 2): the concepts, numbered below 2 P


class Findings(NamedTuple):
    """A sentence model's, in one document. Its passages share them."""

    #: By the ids of their two entities.
    between: Mapping[frozenset[str], list[Relation]]
    #: For each mention that has any, its sign with each other that it is not denied to be related to.
    parts: Mapping[str, Mapping[str, int]]


def findings_of(document: Document) -> Findings:
    between, parts = defaultdict(list), dict[str, dict[str, int]]()
    for relation in document.relations:
        between[frozenset((relation.head, relation.tail))].append(relation)
    for relation in (each for relations in between.values() for each in relations):
        head, tail = parts.setdefault(relation.head, {}), parts.setdefault(relation.tail, {})
        if NEGATION not in relation.modifiers:
            head[relation.tail] = tail[relation.head] = of_relation(relation.type, relation.subtype).sign
    return Findings(dict(between), parts)


@dataclass(frozen=True)
class Reader:
    """What a model knows besides its weights. The first style is the default."""

    styles: Sequence[Style]
    classes: Mapping[str, str]

    @classmethod
    def from_manifest(cls, manifest: Mapping[str, Any]) -> Self:
        styles = [Style(s["name"], {(a, b): labels for a, b, labels in s["marks"]}) for s in manifest["styles"]]
        return cls(styles, manifest["cues"])

    @cached_property
    def kinds(self) -> list[str]:
        return sorted({name for style in self.styles for pair in style.marks for name in pair})

    @cached_property
    def labels(self) -> list[str]:
        return sorted({label for style in self.styles for labels in style.marks.values() for label in labels})

    @cached_property
    def cues(self) -> Cues:
        return Cues(self.classes)

    def schema(self, style: int) -> Schema:
        return Schema(self.kinds, self.styles[style].marks)

    def wording(self, batch: Batch) -> Wording:
        return wording_of(batch, self.cues, self.kinds)

    def feeds(self, batch: Batch, wording: Wording, style: int, found: np.ndarray, priors: np.ndarray) -> list[Feed]:
        """One for each passage. `found` are the links' `found_scores`."""
        chosen, first, owner = np.arange(len(self.styles)) == style, batch.first, batch.owner
        links = wording.links, np.tile(chosen, (len(batch.links), 1)), found
        pairs = wording.pairs, pair_features(batch, len(self.kinds)), priors, np.tile(chosen, (len(batch.pairs), 1))
        paired = np.append(0, np.bincount(batch.pairs.ravel()) > 0).cumsum()  # how many before each concept
        arrays = (
            parted(np.concatenate(links, axis=1, dtype=np.float32), first.links),
            parted(batch.links[:, 2] - first.pairs[owner.links], first.links),
            parted(np.concatenate(pairs, axis=1, dtype=np.float32), first.pairs),
            parted(paired[batch.pairs] - paired[first.concepts[owner.pairs, None]], first.pairs),
        )
        return list(map(Feed, *arrays))


def found_scores(batch: Batch, findings: Sequence[Findings]) -> np.ndarray:
    """(L, 4): the score of a link's finding that lowers, that does neither, that raises, and that is denied.

    `findings` are those of each passage's document.
    """
    scores = np.zeros((len(batch.links), 4), np.float32)
    for link, passage, ends in links_with(batch, findings):
        for relation in findings[passage].between.get(frozenset(ends), ()):
            column = 3 if NEGATION in relation.modifiers else 1 + of_relation(relation.type, relation.subtype).sign
            scores[link, column] = max(scores[link, column], relation.score or 1)
    return scores


def links_with(batch: Batch, findings: Sequence[Findings]) -> Iterator[tuple[int, int, tuple[str, str]]]:
    """Each link whose mentions both have a finding, with its passage and their ids."""
    owners = batch.owner.mentions.tolist()
    has = [entity.id in findings[at].parts for entity, at in zip(batch.entities, owners, strict=True)]
    links = np.flatnonzero(np.array(has)[batch.links[:, :2]].all(1))
    for link, passage, first, second in np.column_stack(
        [links, batch.owner.links[links], batch.links[links, :2]]
    ).tolist():
        yield link, passage, (batch.entities[first].id, batch.entities[second].id)
