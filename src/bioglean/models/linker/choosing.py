"""From the rankers' scores to each mention's ids: one thing or a list of them, and for genes in which species."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.corpora.vocabularies.own import OwnNames
from bioglean.document import Entity
from bioglean.models.linker.ranker import probabilities
from bioglean.models.linker.reading import Reading
from bioglean.models.linker.species import OTHER
from bioglean.models.linker.splitting import is_numbered
from bioglean.models.linker.terms import Term

#: A list whose parts are all this sure is taken: over any name if it is numbered, and else over one in no vocabulary.
_SURE, _SURER = 0.5, 0.75


class Link(NamedTuple):
    ids: tuple[str, ...] = ()
    confidence: float = 0.0


class _Choice(NamedTuple):
    #: Concepts' numbers, and the ids of the user's tables.
    parts: tuple[int | str, ...] = ()
    confidence: float = 0.0


@dataclass(frozen=True)
class Chooser:
    reading: Reading
    vocabulary: Vocabulary
    weights: Mapping[str, np.ndarray]
    own: OwnNames

    def links(self, term: Term, mentions: Sequence[Entity]) -> list[Link]:
        choice = self._whole_or_list(term)
        if term.type != "GENE" or not choice.parts:
            ids = tuple(part if isinstance(part, str) else self.vocabulary.id(part) for part in choice.parts)
            return [Link(ids, choice.confidence)] * len(mentions)
        setting = self.reading.setting
        taxa, named = list(setting.shares), list(map(setting.named, mentions))
        by_taxon = {taxon: self._in_species(choice, taxon) for taxon in {*taxa, *filter(None, named)}}
        if all(named) or len({by_taxon[taxon] for taxon in taxa}) == 1:  # there is nothing to weigh
            return [Link(by_taxon[taxon or taxa[0]], choice.confidence) for taxon in named]
        links, chances = [], probabilities(self.weights, "species", setting.features(mentions)).tolist()
        for adjacent, own in zip(named, chances, strict=True):
            chance = dict(zip(taxa, own, strict=True))
            order = [adjacent] if adjacent else sorted(taxa, key=chance.__getitem__, reverse=True)
            order = order[: order.index(OTHER) + 1] if OTHER in order else order
            ids = next(filter(None, map(by_taxon.get, order)), ())
            agreeing = sum(chance[taxon] for taxon in taxa if by_taxon[taxon] == ids)
            able = sum(chance[taxon] for taxon in taxa if by_taxon[taxon] or taxon == OTHER)
            links.append(Link(ids, choice.confidence * (1 if adjacent else agreeing / (able or 1))))
        return links

    def _in_species(self, choice: _Choice, taxon: int) -> tuple[str, ...]:
        """Nothing, unless the species has them all. A family is of every species."""
        ids = []
        for part in choice.parts:
            if isinstance(part, str):
                ids.append(part)
            elif genes := [
                gene for gene in self.vocabulary.namesakes[part] if self.vocabulary.taxon[gene] in (taxon, 0)
            ]:
                ids.append(self.vocabulary.id(max(genes, key=self.vocabulary.major.__getitem__)))
            else:
                return ()
        return tuple(ids)

    def _whole_or_list(self, term: Term) -> _Choice:
        whole = self._best(term)
        if not (lists := self.reading.lists(term)):
            return whole
        numbered = term.type == "GENE" and (is_numbered(term.text) or is_numbered(term.short))
        if self.reading.finders[term.type].find(term.text).listed and whole.confidence > _SURE and not numbered:
            return whole
        best, floor = whole, min(whole.confidence, _SURE if numbered else _SURER)
        for parts in lists:
            if choices := self._all_above(parts, max(floor, 0.6 * _SURE)):
                confidence = min(choice.confidence for choice in choices)
                best = _Choice(tuple(dict.fromkeys(part for choice in choices for part in choice.parts)), confidence)
                floor = confidence + 0.1  # a later reading is less likely
        return whole if set(best.parts) == set(whole.parts) and whole.confidence > best.confidence else best

    def _all_above(self, parts: list[Term], floor: float) -> list[_Choice]:
        """Nothing if no part is a known name, or as soon as one is in doubt."""
        find = self.reading.finders[parts[0].type].find
        if not any(find(part.text, False).exact or self.own.ids(part.type, part.text) for part in parts):
            return []
        choices = list(takewhile(lambda choice: choice.confidence > floor, map(self._best, parts)))
        return choices if len(choices) == len(parts) else []

    def _best(self, term: Term) -> _Choice:
        if own := self.own.ids(term.type, term.text):
            return _Choice(own, 1.0)
        if answer := self.reading.settled(term):
            return _Choice(answer, 1.0)
        question = self.reading.question(term)
        if not question.answers:
            return _Choice()
        chances = probabilities(self.weights, term.type, question.features)
        return _Choice(question.answers[best := int(chances.argmax())], float(chances[best]))
