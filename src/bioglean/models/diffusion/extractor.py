"""The two tables together: documents with entities in, documents with events out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bioglean.document import Document
from bioglean.models.diffusion.argument_table import ArgumentTable
from bioglean.models.diffusion.batching import predict_in_batches
from bioglean.models.diffusion.storage import load_table
from bioglean.models.diffusion.trigger_table import TriggerTable
from bioglean.models.events.building import broken_rows, build_documents, trigger_documents
from bioglean.models.events.frames import make_frames
from bioglean.models.events.interface import Prediction, check_steps
from bioglean.neural.manifest import read_manifest
from bioglean.neural.training.device import choose_device


@dataclass(frozen=True)
class EventExtractor:
    triggers: TriggerTable
    arguments: ArgumentTable
    mask_entities: bool
    threshold: float
    needs, gives = ("entities",), ("events",)

    @property
    def entity_types(self) -> set[str]:
        return set(self.triggers.schema.entity_types)

    @classmethod
    def load(cls, folder: Path, device: str = "auto", plain: bool = True) -> Self:
        """It has only the plain path."""
        return cls.from_tables(folder / "triggers", folder / "arguments", read_manifest(folder)["threshold"], device)

    @classmethod
    def from_tables(cls, triggers: Path, arguments: Path, threshold: float, device: str = "auto") -> Self:
        place, masked = choose_device(device), read_manifest(triggers)["mask_entities"]
        return cls(load_table(triggers, place), load_table(arguments, place), masked, threshold)

    def extract(self, documents: Sequence[Document], steps: int = 3) -> list[Document]:
        """Find the events among each document's given entities. Any events that it had are ignored."""
        return self.predict(documents, steps).documents

    def predict(self, documents: Sequence[Document], steps: int, batch_size: int = 32) -> Prediction:
        check_steps(steps)
        schema = self.triggers.schema
        inputs = [document.unannotated() for document in documents]
        frames = make_frames(inputs, schema, self.mask_entities)
        frames = predict_in_batches(
            lambda batch: self.triggers.predict(batch, steps, self.threshold), frames, batch_size, "triggers"
        )
        frames = [frame for frame in frames if frame.has_triggers]
        frames = predict_in_batches(lambda batch: self.arguments.predict(batch, steps), frames, batch_size, "arguments")
        violations = sum(len(broken_rows(frame, schema)) for frame in frames)
        return Prediction(build_documents(inputs, frames, schema), trigger_documents(inputs, frames), violations)
