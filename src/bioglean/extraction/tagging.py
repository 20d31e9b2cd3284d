"""Adding a tagger's mentions to the documents that lack them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bioglean.document import Document, Entity, unused_ids
from bioglean.extraction.choices import Tag
from bioglean.extraction.entity_types import TypeMap
from bioglean.extraction.loading import Model


class Tagging:
    def __init__(self, tagger: Model, useful: Collection[str], when: Tag, types: Mapping[str, str]) -> None:
        """`useful` are the tagger's types that a model takes. `types` maps the user's types to the models'."""
        self.tagger, self._useful, self._when = tagger, set(useful), when
        self._types = TypeMap(tagger.entity_types, types)

    def wanted(self, document: Document) -> set[str]:
        """The tagger's types that are to be looked for in a document: those that it marks none of."""
        if self._when == Tag.never or (document.marked and self._when == Tag.auto):
            return set()
        return self._useful - self._given(document) if document.text.strip() and not document.retracted else set()

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        wanted = {at: types for at, document in enumerate(documents) if (types := self.wanted(document))}
        done = list(documents)
        if wanted:
            for (at, types), tagged in zip(wanted.items(), self.tagger.extract(done[at] for at in wanted), strict=True):
                done[at] = _with(done[at], [entity for entity in tagged.entities if entity.type in types])
        return done

    def _given(self, document: Document) -> set[str]:
        return {ours for entity in document.entities if entity.given and (ours := self._types[entity.type])}


def _with(document: Document, found: Sequence[Entity]) -> Document:
    taken = {entity.id for entity in document.entities}
    free = unused_ids("T", taken)
    return replace(document, entities=(*document.entities, *(replace(entity, id=next(free)) for entity in found)))
