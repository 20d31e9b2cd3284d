"""What every event extractor takes and gives."""

import logging
from typing import NamedTuple

from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.models.events.schema import Schema
from bioglean.models.intake import Inputs, as_documents

log = logging.getLogger(__name__)


class Prediction(NamedTuple):
    documents: list[Document]
    #: The same documents with every predicted trigger, as an event with no arguments.
    triggers: list[Document]
    #: The rows that break the schema after the last step. None for a model that builds only well-formed events.
    violations: int | None = None
    #: The modifiers that the model looks for.
    modifiers: tuple[str, ...] = ()


def check_steps(steps: int) -> None:
    if steps < 1:
        raise BiogleanError(f"the number of steps must be at least 1, not {steps}")


def admit(documents: Inputs, schema: Schema, reported: set[str]) -> list[Document]:
    """The documents without their answers. An unknown entity type is logged once, and then kept in `reported`."""
    inputs = [document.unannotated() for document in as_documents(documents)]
    if others := {e.type for document in inputs for e in document.entities} - {*schema.entity_types, *reported}:
        known = ", ".join(schema.entity_types)
        log.warning(
            "entities of the types %s take part in no event: the model knows %s", ", ".join(sorted(others)), known
        )
        reported |= others
    return inputs
