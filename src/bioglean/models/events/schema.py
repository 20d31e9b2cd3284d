"""Which events are well formed, as learned from a training set."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, Self

from pydantic import BaseModel

from bioglean.document import Argument, Document, split_number

#: A given entity; a term that is predicted, like a site; or an event.
Kind = Literal["entity", "term", "event"]
Slot = tuple[str, Kind]
_ANY = ""  # a feature that every event has


def numbered(arguments: Sequence[Argument]) -> list[Argument]:
    """Give each argument a role of its own: some corpora write a second Theme as `Theme`, others as `Theme2`."""
    taken, result = set(), []
    for argument in arguments:
        role = argument.role
        base, number = split_number(role)
        while role in taken:
            number += 1
            role = f"{base}{number}"
        taken.add(role)
        result.append(Argument(role, argument.ref))
    return result


class Schema(BaseModel, frozen=True):
    """An event's features are its roles (`Theme`) and its roles with their kind of filler (`Theme:event`).

    `rules[type][feature]` lists the features that came with it in every training event of that type. A feature that is
    not listed is not allowed. On GENIA this yields the paper's three constraints: every event needs a Theme, Site2
    needs Theme2, and each type has its own roles.
    """

    entity_types: list[str]
    term_types: list[str]
    roles: list[str]
    rules: dict[str, dict[str, list[str]]]
    #: For each type, the roles of terms that were seen together, in order of name. AtLoc and ToLoc never are.
    term_pairs: dict[str, list[tuple[str, str]]]
    #: Whether every event leads down to a given entity, so that a sentence without one holds none.
    needs_entity: bool

    @classmethod
    def learn(cls, documents: Iterable[Document]) -> Self:
        entity_types, term_types, roles, needs_entity = set(), set(), set(), True
        rules: dict[str, dict[str, set[str]]] = defaultdict(dict)
        term_pairs: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for document in documents:
            entity_types |= {entity.type for entity in document.entities if entity.given}
            term_types |= {entity.type for entity in document.entities if not entity.given}
            kinds: dict[str, Kind] = {e.id: "entity" if e.given else "term" for e in document.entities}
            for event in document.events:
                slots = [(argument.role, kinds.get(argument.ref, "event")) for argument in numbered(event.arguments)]
                roles |= {role for role, _ in slots}
                term_pairs[event.type] |= _term_pairs(slots)
                needs_entity &= any(kind != "term" for _, kind in slots)
                features, core = _features(slots), _features(slot for slot in slots if slot[1] != "term")
                for feature in features:
                    company = core if feature in core else features  # an event never needs a term
                    rules[event.type][feature] = rules[event.type].get(feature, company) & company
        return cls(
            entity_types=sorted(entity_types),
            term_types=sorted(term_types),
            roles=sorted(roles),
            rules={name: {f: sorted(needs) for f, needs in sorted(rules[name].items())} for name in sorted(rules)},
            term_pairs={name: sorted(term_pairs[name]) for name in sorted(rules)},
            needs_entity=needs_entity,
        )

    @property
    def span_types(self) -> list[str]:
        """What the trigger table predicts."""
        return [*self.rules, *self.term_types]

    def allows(self, event_type: str, slots: Sequence[Slot]) -> bool:
        features, rules = _features(slots), self.rules.get(event_type, {})
        if not all(feature in rules and features.issuperset(rules[feature]) for feature in features):
            return False
        return _term_pairs(slots).issubset(self.term_pairs[event_type])


def _term_pairs(slots: Iterable[Slot]) -> set[tuple[str, str]]:
    return set(combinations(sorted({role for role, kind in slots if kind == "term"}), 2))


def _features(slots: Iterable[Slot]) -> set[str]:
    return {_ANY} | {feature for role, kind in slots for feature in (role, f"{role}:{kind}")}
