"""What the network can predict, as learned from a training set, and how it is numbered."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from bioglean.document import Document, split_number
from bioglean.models.events.schema import Kind, Schema


class Labels(BaseModel, frozen=True):
    events: Schema
    #: Negation and Speculation, in GENIA.
    modifiers: list[str]

    @classmethod
    def learn(cls, documents: Sequence[Document]) -> Self:
        modifiers = {name for document in documents for event in document.events for name in event.modifiers}
        return cls(events=Schema.learn(documents), modifiers=sorted(modifiers))

    @cached_property
    def types(self) -> list[str]:
        """The types of nodes: triggers, then terms, then given entities."""
        return [*self.events.span_types, *self.events.entity_types]

    @cached_property
    def kinds(self) -> list[Kind]:
        """The kind of each of the `types`."""
        schema = self.events
        sizes: dict[Kind, int] = {
            "event": len(schema.rules),
            "term": len(schema.term_types),
            "entity": len(schema.entity_types),
        }
        return [kind for kind, size in sizes.items() for _ in range(size)]

    @cached_property
    def roles(self) -> list[str]:
        """Without their numbers: which Themes form one event is predicted apart."""
        return sorted({split_number(role)[0] for role in self.events.roles})

    def type_of(self, kind: Kind, name: str) -> int:
        return self.types.index(name, self.kinds.index(kind))

    def allowed_roles(self) -> NDArray[np.bool_]:
        """(trigger types, types, 1 + roles): what a cell may hold. The first label, no role, is always allowed."""
        allowed = np.zeros((len(self.events.rules), len(self.types), 1 + len(self.roles)), dtype=bool)
        allowed[..., 0] = True
        for table, features in zip(allowed, self.events.rules.values(), strict=True):
            for role, _, kind in (feature.rpartition(":") for feature in features if ":" in feature):
                table[np.array(self.kinds) == kind, 1 + self.roles.index(split_number(role)[0])] = True
        return allowed
