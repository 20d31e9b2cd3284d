"""Adding a tagger's mentions to the documents that lack them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count

from bioglean.document import Document, Entity
from bioglean.extraction.choices import Tag
from bioglean.extraction.entity_types import TypeMap
from bioglean.extraction.loading import Model


class Tagging:
    def __init__(self, tagger: Model, when: Tag, types: Mapping[str, str]) -> None:
        """`types` maps the user's types to the models'."""
        self.tagger, self._when, self._types = tagger, when, TypeMap(tagger.entity_types, types)

    def wanted(self, document: Document) -> Collection[str]:
        """The tagger's types that are to be looked for in a document."""
        if self._when == Tag.missing and document.text.strip():
            return set(self._types.known) - {self._types[entity.type] for entity in document.entities}
        return self._types.known if self._when == Tag.bare and document.bare else ()

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        wanted = {at: types for at, document in enumerate(documents) if (types := self.wanted(document))}
        done = list(documents)
        if wanted:
            for (at, types), tagged in zip(wanted.items(), self.tagger.extract(done[at] for at in wanted), strict=True):
                done[at] = _with(done[at], [entity for entity in tagged.entities if entity.type in types])
        return done


def _with(document: Document, found: Sequence[Entity]) -> Document:
    taken = {entity.id for entity in document.entities}
    free = (name for number in count(1) if (name := f"T{number}") not in taken)
    return replace(document, entities=(*document.entities, *(replace(entity, id=next(free)) for entity in found)))
