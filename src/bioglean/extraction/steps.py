"""A component's place in a pipeline: what it is shown of a document, and how its answer is added."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from bioglean.document import Argument, Document, Entity, unused_ids
from bioglean.extraction.choices import Tag
from bioglean.extraction.entity_types import TypeMap
from bioglean.models.component import Component

_FINDINGS = ("relations", "events", "concept_relations")


class Step:
    """A component sees only the entities whose types it knows, under its own names for them."""

    def __init__(self, name: str, component: Component, types: Mapping[str, str], **options: Any) -> None:
        """`types` maps the user's entity types to the models'. `options` are for the component's `extract`."""
        self.name, self.component, self._options = name, component, options
        self.types = TypeMap(component.entity_types, types)

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        shown = {at: view for at, each in enumerate(documents) if not each.retracted and (view := self.view(each))}
        done = list(documents)
        answers = self.component.extract(list(shown.values()), **self._options) if shown else []
        for at, answer in zip(shown, answers, strict=True):
            done[at] = self.merged(done[at], answer)
        return done

    def view(self, document: Document) -> Document | None:
        known = tuple(
            entity if ours == entity.type else entity.changed(type=ours)
            for entity in document.entities
            if entity.given and (ours := self.types[entity.type])
        )
        hidden: dict[str, Any] = {layer: () for layer in _FINDINGS if layer not in self.component.needs}
        return document.changed(entities=known, **hidden) if known else None

    def merged(self, document: Document, answer: Document) -> Document:
        return self._with(document, [entity for entity in answer.entities if not entity.given], answer)

    def renamed(self) -> set[str]:
        """The input's entity types that it took under another name."""
        return {f"{theirs} as {ours}" for theirs, ours in self.types.items() if ours not in (None, theirs)}

    def _with(self, document: Document, entities: Sequence[Entity], answer: Document, **marks: Any) -> Document:
        """Add these entities with `marks` set, and the answer's findings, under ids that the document has not used."""
        taken = {part.id for parts in (document.entities, document.events) for part in parts}
        ids = dict(zip((entity.id for entity in entities), unused_ids("T", taken), strict=False))
        ids |= zip((event.id for event in answer.events), unused_ids("E", taken), strict=False)
        relations = (
            each.changed(head=ids.get(each.head, each.head), tail=ids.get(each.tail, each.tail), model=self.name)
            for each in (answer.relations if "relations" in self.component.gives else ())
        )
        events = (
            each.changed(
                id=ids[each.id],
                trigger=each.trigger if each.trigger.id is None else each.trigger.changed(id=None),
                arguments=tuple(Argument(a.role, ids.get(a.ref, a.ref)) for a in each.arguments),
                model=self.name,
            )
            for each in (answer.events if "events" in self.component.gives else ())
        )
        concepts = answer.concept_relations if "concept_relations" in self.component.gives else ()
        return document.changed(
            concept_relations=(*document.concept_relations, *(each.changed(model=self.name) for each in concepts)),
            entities=(*document.entities, *(entity.changed(id=ids[entity.id], **marks) for entity in entities)),
            relations=(*document.relations, *relations),
            events=(*document.events, *events),
        )


class Tagging(Step):
    """A tagger looks in each document for the types that it marks none of."""

    def __init__(
        self, name: str, tagger: Component, types: Mapping[str, str], useful: Collection[str], when: Tag
    ) -> None:
        super().__init__(name, tagger, types)
        self._useful, self._when = set(useful), when

    def wanted(self, document: Document) -> set[str]:
        if self._when == Tag.never or (document.marked and self._when == Tag.auto) or not document.text.strip():
            return set()
        return self._useful - {self.types[entity.type] for entity in document.entities}

    def view(self, document: Document) -> Document | None:
        return document.changed(entities=()) if self.wanted(document) else None

    def merged(self, document: Document, answer: Document) -> Document:
        wanted = self.wanted(document)
        return self._with(document, [each for each in answer.entities if each.type in wanted], answer, model=self.name)


class Linking(Step):
    """A linker adds ids and names to the mentions that it is shown."""

    def merged(self, document: Document, answer: Document) -> Document:
        linked = {entity.id: entity for entity in answer.entities}
        entities = tuple(_linked(entity, linked.get(entity.id, entity)) for entity in document.entities)
        versions = "; ".join(f"{name} {version}" for name, version in answer.metadata["vocabularies"].items())
        return document.changed(entities=entities, metadata=document.metadata | {"vocabularies": versions})


def _linked(entity: Entity, answer: Entity) -> Entity:
    """A given id stays, and so does the name that came with it."""
    if entity.refs:
        return entity.changed(name=entity.name or answer.name)
    return entity.changed(refs=answer.refs, name=answer.name) if answer.refs else entity
