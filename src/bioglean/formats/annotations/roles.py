"""The roles of an event's arguments, and the order and numbering that the BioNLP shared tasks prescribe."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from bioglean.document import Argument, Document, Entity, split_number

BINDING = "Binding"
#: The roles that say where an event happens, each with its preposition.
PLACES = {"FromLoc": "from", "ToLoc": "to", "AtLoc": "in", "Contextgene": "at"}
_DETAILS = ("Site", "CSite", "Sidechain", *PLACES)
_ORDER = {role: place for place, role in enumerate(["Theme", "Cause", "Site", "CSite", "AtLoc", "ToLoc"])}
#: `split_number`, for the few names that roles have.
split_role = lru_cache(maxsize=256)(split_number)


def mentions_of(document: Document) -> tuple[Entity, ...]:
    """Its entities, less the terms that are only an event's site or place. From brat, those come as given `Entity`."""
    details = {a.ref for event in document.events for a in event.arguments if a.role.startswith(_DETAILS)}
    return tuple(e for e in document.entities if e.id not in details or (e.given and e.type != "Entity"))


def in_order(
    event_type: str, arguments: Iterable[Argument], key: Callable[[str], Any] = split_number
) -> tuple[Argument, ...]:
    """Themes, Cause, Sites, CSite, AtLoc, ToLoc, then any other role, whatever order they came in.

    A Binding's Themes are sorted by the `key` of their fillers and numbered afresh. Each Site takes the new number of
    its Theme.
    """

    def place(argument: Argument) -> tuple[Any, ...]:
        role, number = split_role(argument.role)
        return _ORDER.get(role, len(_ORDER)), role, number, key(argument.ref)

    ordered = sorted(arguments, key=place)
    return tuple(sorted(_renumber(ordered, key), key=place) if event_type == BINDING else ordered)


def _renumber(arguments: list[Argument], key: Callable[[str], Any]) -> list[Argument]:
    themes = sorted((a for a in arguments if split_number(a.role)[0] == "Theme"), key=lambda theme: key(theme.ref))
    renumbered = []
    site_roles: dict[tuple[str, int], str] = {}
    for number, theme in enumerate(themes, 1):
        suffix = str(number) if number > 1 else ""
        renumbered.append(Argument("Theme" + suffix, theme.ref))
        site_roles.setdefault(("Site", split_number(theme.role)[1]), "Site" + suffix)
    others = [argument for argument in arguments if argument not in themes]
    return renumbered + [Argument(site_roles.get(split_number(a.role), a.role), a.ref) for a in others]
