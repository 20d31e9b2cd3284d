"""Adding a tagger's mentions to the documents that lack them."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from bioglean.document import Document, Entity, unused_ids
from bioglean.extraction.choices import Tag
from bioglean.extraction.entity_types import TypeMap
from bioglean.extraction.loading import Model

#: How much of an input's start shows which types it marks.
SURVEY, SURVEY_CHARACTERS = 100, 2_000_000
log = logging.getLogger(__name__)


class Tagging:
    def __init__(self, tagger: Model, useful: Collection[str], when: Tag, types: Mapping[str, str]) -> None:
        """`useful` are the tagger's types that a model takes. `types` maps the user's types to the models'."""
        self.tagger, self._useful, self._when = tagger, set(useful), when
        self._types, self._unmarked = TypeMap(tagger.entity_types, types), set[str]()

    def survey(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Note the types that an input never marks although it marks others, as BC5CDR has chemicals and no genes."""
        documents, read, seen, characters = iter(documents), [], set[str](), 0
        for document in documents if self._when == Tag.auto else ():
            read.append(document)
            seen |= self._given(document)
            characters += len(document.text)
            if self._useful <= seen or len(read) == SURVEY or characters >= SURVEY_CHARACTERS:
                break
        if seen and not all(document.marked for document in read):
            self._unmarked = self._useful - seen
        if self._unmarked:
            log.info("the input marks no %s, so the tagger looks for those", " and no ".join(sorted(self._unmarked)))
        return chain(read, documents)

    def wanted(self, document: Document) -> set[str]:
        """The tagger's types that are to be looked for in a document."""
        if self._when == Tag.never or not document.text.strip() or (document.marked and self._when == Tag.auto):
            return set()
        return (self._useful if document.bare or self._when == Tag.missing else self._unmarked) - self._given(document)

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
