"""Choosing, on the selection splits, how sure the linker must be to give an id."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bioglean.corpora.vocabularies.index import Index
from bioglean.corpora.vocabularies.own import OwnNames
from bioglean.formats.ids import current
from bioglean.models.linker.choosing import Chooser
from bioglean.models.linker.learning import gold
from bioglean.models.linker.reading import RANKED, Reading

#: However little it costs on the selection splits, an id is not given at odds worse than one to three.
_TRIED = [step / 20 for step in range(5, 19)]
_NOISE = 0.003  # of the gain, for each mention


class Outcome(NamedTuple):
    """What a mention would be given, with no threshold."""

    corpus: str
    type: str
    confidence: float
    #: By the official score: the very ids of the gold.
    right: bool
    #: 1 if right, or a family's id for its members. 0 for some of the gold's ids, or if the gold is OMIM's. Else -1.
    worth: int


def outcomes(corpus: str, reading: Reading, index: Index, weights: Mapping[str, np.ndarray]) -> Iterator[Outcome]:
    for term, places in reading.terms.items():
        if term.type not in RANKED:
            continue
        vocabulary, mentions = index[term.type], [reading.document.entities[at] for at in places]
        links = Chooser(reading, vocabulary, weights, OwnNames(())).links(term, mentions)
        for mention, link in zip(mentions, links, strict=True):
            if wanted := set(map(current, mention.refs)):
                given, meant = set(link.ids), set(map(vocabulary.id, gold(term, mention, vocabulary) or ()))
                good = given == wanted or (given == meant and any(id.startswith("FPLX:") for id in given))
                harmless = given < wanted or any(id.startswith("OMIM:") for id in wanted)
                worth = 1 if good else 0 if harmless else -1
                yield Outcome(corpus, term.type, link.confidence if given else -1, given == wanted, worth)


def threshold(found: Sequence[Outcome], cost: float) -> float:
    """The lowest of those that gain as much as the best one, but for noise."""
    gains = {
        least: sum(-cost if each.worth < 0 else each.worth for each in found if each.confidence >= least)
        for least in _TRIED
    }
    return min(least for least, gain in gains.items() if gain >= max(gains.values()) - _NOISE * len(found))


def summary(found: Sequence[Outcome], thresholds: Mapping[str, float]) -> dict[str, dict[str, float]]:
    groups = defaultdict(list)
    for each in found:
        groups[f"{each.corpus} {each.type}"].append(each)
    scores: dict[str, dict[str, float]] = {}
    for name, own in sorted(groups.items()):
        given = [each for each in own if each.confidence >= thresholds[each.type]]
        right = sum(each.right for each in given)
        shares = {
            "accuracy": right / len(own),
            "precision": right / (len(given) or 1),
            "coverage": len(given) / len(own),
        }
        scores[name] = {"mentions": len(own), **{key: round(100 * share, 2) for key, share in shares.items()}}
    return scores
