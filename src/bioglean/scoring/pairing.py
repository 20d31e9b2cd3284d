"""Which gold document, and which gold entity, a prediction is about."""

import logging
from collections.abc import Iterable

from bioglean.document import Document, Entity
from bioglean.errors import BiogleanError

log = logging.getLogger(__name__)


def pair_documents(gold: Iterable[Document], predicted: Iterable[Document]) -> list[tuple[Document, Document]]:
    """Pair documents by id. One that the other side lacks is paired with an empty one, so nothing goes uncounted."""
    wanted, given = _by_id(gold, "gold"), _by_id(predicted, "predicted")
    if strangers := [name for name in given if name not in wanted]:
        log.warning(
            "%d predicted documents, such as %s, are not in the gold; all that they hold counts as wrong",
            len(strangers),
            strangers[0],
        )
    if changed := [name for name, document in given.items() if name in wanted and _differ(wanted[name], document)]:
        log.warning("%d predicted documents, such as %s, have another text than in the gold", len(changed), changed[0])
    return [(wanted.get(name) or Document(name, ""), given.get(name) or Document(name, "")) for name in wanted | given]


def gold_entities(gold: Document, predicted: Document) -> dict[str, Entity]:
    """For the predicted document's entity ids, the gold entity of that place and type, where there is one.

    As a rule it has the same id. Going by place keeps a renumbered copy of the entities from matching the wrong ones.
    """
    by_id = {entity.id: entity for entity in gold.entities}
    by_place = {_place(entity): entity for entity in reversed(gold.entities)}
    found = {}
    for entity in predicted.entities:
        if (namesake := by_id.get(entity.id)) and (namesake.start, namesake.end) == (entity.start, entity.end):
            found[entity.id] = namesake
        elif _place(entity) in by_place:
            found[entity.id] = by_place[_place(entity)]
    return found


def _differ(gold: Document, predicted: Document) -> bool:
    return bool(predicted.text) and predicted.text.split() != gold.text.split()


def _place(entity: Entity) -> tuple[int, int, str]:
    return entity.start, entity.end, entity.type


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    by_id = {}
    for document in documents:
        if document.id in by_id:
            raise BiogleanError(f"two {side} documents have the id {document.id}, and documents are scored by id")
        by_id[document.id] = document
    return by_id
