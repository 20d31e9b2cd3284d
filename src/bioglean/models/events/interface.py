"""What every event extractor takes and gives."""

from typing import NamedTuple

from bioglean.document import Document
from bioglean.errors import BiogleanError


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
