"""The two tables together: documents with entities in, documents with events out."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.events.argument_table import ArgumentTable
from bioglean.events.batching import predict_in_batches
from bioglean.events.building import broken_rows, build_documents, trigger_documents
from bioglean.events.frames import make_frames
from bioglean.events.storage import load_arguments, load_triggers
from bioglean.events.trigger_table import TriggerTable
from bioglean.intake import Inputs, as_documents
from bioglean.manifest import read_manifest
from bioglean.training.device import choose_device

log = logging.getLogger(__name__)


class Prediction(NamedTuple):
    documents: list[Document]
    #: The same documents with every predicted trigger, as an event with no arguments.
    triggers: list[Document]
    #: The rows that break the schema after the last step.
    violations: int


@dataclass(frozen=True)
class EventExtractor:
    triggers: TriggerTable
    arguments: ArgumentTable
    mask_entities: bool
    threshold: float

    @classmethod
    def load(cls, folder: Path, device: str = "auto") -> Self:
        return cls.from_tables(folder / "triggers", folder / "arguments", read_manifest(folder)["threshold"], device)

    @classmethod
    def from_tables(cls, triggers: Path, arguments: Path, threshold: float, device: str = "auto") -> Self:
        place, masked = choose_device(device), read_manifest(triggers)["mask_entities"]
        return cls(load_triggers(triggers, place), load_arguments(arguments, place), masked, threshold)

    def extract(self, documents: Inputs, steps: int = 3) -> list[Document]:
        """Find the events among each document's given entities. Any events that it had are ignored."""
        return self.predict(documents, steps).documents

    def predict(self, documents: Inputs, steps: int, batch_size: int = 32) -> Prediction:
        if steps < 1:
            raise BiogleanError(f"the number of steps must be at least 1, not {steps}")
        inputs, schema = [document.unannotated() for document in as_documents(documents)], self.triggers.schema
        known = ", ".join(schema.entity_types)
        if others := sorted({e.type for document in inputs for e in document.entities} - set(schema.entity_types)):
            log.warning("entities of the types %s take part in no event: the model knows %s", ", ".join(others), known)
        frames = make_frames(inputs, schema, self.mask_entities)
        if inputs and not frames:
            log.warning("no events to look for: no sentence has an entity of the types %s", known)
        frames = predict_in_batches(
            lambda batch: self.triggers.predict(batch, steps, self.threshold), frames, batch_size, "triggers"
        )
        frames = [frame for frame in frames if frame.has_triggers]
        frames = predict_in_batches(lambda batch: self.arguments.predict(batch, steps), frames, batch_size, "arguments")
        violations = sum(len(broken_rows(frame, schema)) for frame in frames)
        return Prediction(build_documents(inputs, frames, schema), trigger_documents(inputs, frames), violations)
