"""Event triggers, scored as the set of (document, event type, exact span)."""

from collections.abc import Iterable

from bioglean.document import Document
from bioglean.scoring.counts import Score, count_exact
from bioglean.scoring.pairing import pair_documents


def score_triggers(gold: Iterable[Document], predicted: Iterable[Document]) -> Score:
    pairs = pair_documents(gold, predicted)
    return Score.from_documents(
        {wanted.id: count_exact(_triggers(wanted), _triggers(given)) for wanted, given in pairs}
    )


def _triggers(document: Document) -> set[tuple[str, object]]:
    return {(event.type, (event.trigger.start, event.trigger.end)) for event in document.events}
