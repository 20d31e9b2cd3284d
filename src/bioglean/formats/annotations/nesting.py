"""Events that take events: their order, and their duplicates."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from bioglean.document import Argument, Event


def innermost_first(events: Iterable[Event]) -> tuple[list[Event], list[Event]]:
    """The events, each after those that it takes; and, apart, those that are in a cycle or rest on one."""
    by_id = {event.id: event for event in events}
    sorter = TopologicalSorter({e.id: [a.ref for a in e.arguments if a.ref in by_id] for e in by_id.values()})
    with suppress(CycleError):  # the sorter still yields all that no cycle blocks
        sorter.prepare()
    ordered = []
    while ready := sorter.get_ready():
        ordered += [by_id.pop(name) for name in ready]
        sorter.done(*ready)
    return ordered, list(by_id.values())


def merge_duplicates(events: Iterable[Event], identity: Callable[[Event], Hashable]) -> list[Event]:
    """Keep one of the events that have the same identity, with the modifiers of them all.

    Inner events merge first, so the outer ones that differed only in which copy they took merge too.
    """
    ordered, circular = innermost_first(events)
    kept: dict[Hashable, Event] = {}
    survivor: dict[str, str] = {}

    def repoint(event: Event) -> Event:
        return replace(event, arguments=tuple(Argument(a.role, survivor.get(a.ref, a.ref)) for a in event.arguments))

    for event in map(repoint, ordered):
        key = identity(event)
        first = kept.get(key, event)
        kept[key] = replace(first, modifiers=tuple(dict.fromkeys(first.modifiers + event.modifiers)))
        survivor[event.id] = first.id
    return [*kept.values(), *map(repoint, circular)]
