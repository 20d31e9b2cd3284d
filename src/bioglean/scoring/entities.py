"""Given entities, scored as the set of (document, type, start, end)."""

from collections.abc import Iterable

from bioglean.document import Document
from bioglean.scoring.counts import Score, count_exact
from bioglean.scoring.pairing import pair_documents


def score_entities(gold: Iterable[Document], predicted: Iterable[Document]) -> Score:
    pairs = pair_documents(gold, predicted)
    return Score.from_documents({wanted.id: count_exact(_spans(wanted), _spans(given)) for wanted, given in pairs})


def _spans(document: Document) -> set[tuple[str, object]]:
    return {(e.type, e.fragments or ((e.start, e.end),)) for e in document.entities if e.given}
