"""Keeping only the surer findings."""

from dataclasses import replace

from bioglean.document import Document, Event
from bioglean.formats.nesting import innermost_first


def above(document: Document, min_score: float) -> Document:
    """An event goes when one that it takes goes, and a site goes with its last event. What has no score stays."""

    def sure(score: float | None) -> bool:
        return score is None or score >= min_score

    dropped = {event.id for event in document.events if not sure(event.score)}
    ordered, circular = innermost_first(document.events)
    for event in ordered + circular * len(circular):
        if any(argument.ref in dropped for argument in event.arguments):
            dropped.add(event.id)
    events = tuple(event for event in document.events if event.id not in dropped)
    relations = tuple(relation for relation in document.relations if sure(relation.score))
    unused = _taken(document.events) - _taken(events)
    unused.difference_update(*document.equivalents, *((relation.head, relation.tail) for relation in relations))
    return replace(
        document,
        entities=tuple(entity for entity in document.entities if entity.given or entity.id not in unused),
        relations=relations,
        events=events,
        concept_relations=tuple(relation for relation in document.concept_relations if sure(relation.score)),
    )


def _taken(events: tuple[Event, ...]) -> set[str]:
    return {argument.ref for event in events for argument in event.arguments}
