"""Mentions and their database ids. Only the `types` that the gold marks count: any other is unknown there."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from bioglean.document import Document, Entity
from bioglean.formats.entity_types import common_type
from bioglean.formats.ids import canonical, current
from bioglean.scoring.counts import Counts, Score, count_exact
from bioglean.scoring.pairing import pair_documents

_Mentions = list[Entity]


def score_entities(gold: Iterable[Document], predicted: Iterable[Document], types: Collection[str] = ()) -> Score:
    """As the set of (document, type, span). With no `types`, all count."""
    return _score(gold, predicted, types, lambda *sides: count_exact(*({_place(e) for e in side} for side in sides)))


def score_ids(gold: Iterable[Document], predicted: Iterable[Document], types: Collection[str] = ()) -> Score:
    """A gold mention is right if the predicted one in its place has the same set of ids. One with no id is not scored.

    So recall is the accuracy, and the share of the gold that has an answer is the coverage.
    """
    return _score(gold, predicted, types, _count_ids)


def score_document_ids(gold: Iterable[Document], predicted: Iterable[Document], types: Collection[str] = ()) -> Score:
    """As the set of (document, type, id), wherever the mentions stand."""

    def concepts(mentions: _Mentions) -> set[tuple[str, object]]:
        return {(mention.type, ref) for mention in mentions for ref in _ids(mention)}

    return _score(gold, predicted, types, lambda *sides: count_exact(*map(concepts, sides)))


#: By the names of their tasks in metrics.tsv and in `evaluate`.
SCORERS = {"entities": score_entities, "ids": score_ids, "document-ids": score_document_ids}


def _score(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    types: Collection[str],
    count: Callable[[_Mentions, _Mentions], dict[str, Counts]],
) -> Score:
    def mentions(document: Document) -> _Mentions:
        return [entity for entity in document.entities if entity.given and (not types or entity.type in types)]

    return Score.from_documents({a.id: count(mentions(a), mentions(b)) for a, b in pair_documents(gold, predicted)})


def _count_ids(gold: _Mentions, predicted: _Mentions) -> dict[str, Counts]:
    answers, counts = {_place(mention): _ids(mention) for mention in predicted}, defaultdict[str, Counts](Counts)
    for mention in gold:
        if wanted := _ids(mention):
            given = answers.get(_place(mention))
            counts[mention.type] += Counts(1, int(given == wanted), int(bool(given)), int(given == wanted))
    return counts


def _place(mention: Entity) -> tuple[str, object]:
    return mention.type, mention.fragments or ((mention.start, mention.end),)


def _ids(mention: Entity) -> set[str]:
    """A retired id counts as its current one. Of a variant, only the rs number is a database's id."""
    kind = common_type(mention.type)
    refs = (canonical(kind, part) for ref in mention.refs for part in ref.split("+"))
    return {current(ref) for ref in refs if ref and (kind != "VARIANT" or ref.startswith("dbSNP:"))}
