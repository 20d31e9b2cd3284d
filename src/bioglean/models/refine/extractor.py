"""The `refine` model as users meet it: documents with entities in, documents with events out."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bioglean.document import Document
from bioglean.models.events.frames import make_frames
from bioglean.models.events.interface import Prediction, check_steps
from bioglean.models.refine.documents import Candidates, Thresholds, calibrated, with_events, with_triggers
from bioglean.models.refine.int8 import Int8Encoder
from bioglean.models.refine.labels import Labels
from bioglean.models.refine.network import RefineNetwork
from bioglean.models.refine.settings import Network
from bioglean.models.refine.steps import Draft, draft
from bioglean.models.refine.structures import Structure, structures
from bioglean.models.refine.windows import Window, windows
from bioglean.neural.encoder import Encoder
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.training.device import choose_device, half_precision
from bioglean.neural.training.weights import load_weights
from bioglean.progress import track

_BATCH_TOKENS = 2000


@dataclass(frozen=True)
class RefineExtractor:
    network: RefineNetwork
    #: For one step, two steps, and so on. The last also serves for any more.
    thresholds: Sequence[Thresholds]
    calibrations: Sequence[Calibration]
    #: The number that did best on `tune`.
    steps: int
    half: bool = False
    needs, gives = ("entities",), ("events",)

    @classmethod
    def load(cls, folder: Path, device: str = "auto", plain: bool = False) -> Self:
        """Unless `plain`, the encoder runs in 8 bits on a CPU, and the network in half precision on CUDA."""
        manifest, place = read_manifest(folder), choose_device(device)
        encoder = Encoder.from_description(folder / "encoder")
        if place.type == "cpu" and not plain:
            encoder = Int8Encoder(encoder, folder / EXPORT)
        network = RefineNetwork(encoder, Labels(**manifest["labels"]), Network(**manifest["settings"]))
        load_weights(network, folder, place)
        thresholds = [Thresholds(**entry["thresholds"]) for entry in manifest["tuning"]]
        calibrations = list(map(Calibration.from_manifest, manifest["tuning"]))
        return cls(network, thresholds, calibrations, manifest["steps"], half=not plain)

    @property
    def entity_types(self) -> set[str]:
        return set(self.network.labels.events.entity_types)

    def extract(self, documents: Sequence[Document], steps: int | None = None) -> list[Document]:
        """Find the events among each document's given entities. Any events that it had are ignored."""
        steps, labels = self.steps if steps is None else steps, self.network.labels
        check_steps(steps)
        inputs = [document.unannotated() for document in documents]
        tuned = min(steps, len(self.thresholds)) - 1
        thresholds = self.thresholds[tuned]
        with half_precision(self.network, self.half):
            found = candidates(self.network, inputs, [steps], thresholds.events)[steps]
        return calibrated(with_events(inputs, found, thresholds, labels.modifiers), self.calibrations[tuned])

    def predict(self, documents: Sequence[Document], steps: int) -> Prediction:
        found = self.extract(documents, steps)
        return Prediction(found, with_triggers(found), modifiers=tuple(self.network.labels.modifiers))


def candidates(
    network: RefineNetwork, documents: Sequence[Document], steps: Collection[int], least: float
) -> dict[int, list[Candidates]]:
    """For each number of steps, the sentences that have events scoring at least `least`, in text order."""
    schema = network.labels.events
    frames = make_frames([document.unannotated() for document in documents], schema, mask_entities=True)
    found: dict[int, list[Candidates]] = {step: [] for step in steps}
    for batch in track(list(_batches([window for frame in frames for window in windows(frame)])), "events"):
        for window, drafts in zip(batch, draft(network, [window.frame for window in batch], steps), strict=True):
            for step, sentence in drafts.items():
                if events := _owned(structures(sentence, schema, least), sentence, window):
                    found[step].append(Candidates(sentence.frame, sentence.nodes, events))
    for sentences in found.values():
        sentences.sort(key=lambda sentence: (sentence.frame.document, sentence.frame.sentence.start))
    return found


def _owned(events: list[Structure], sentence: Draft, window: Window) -> list[Structure]:
    """The events that a window answers for, and those below them."""
    kept = {event for event in events if sentence.nodes[event.trigger].first in window.own}
    for event in reversed(events):
        if event in kept:
            kept.update(filler for _, filler in event.arguments if isinstance(filler, Structure))
    return [event for event in events if event in kept]


def _batches(parts: Sequence[Window]) -> Iterator[list[Window]]:
    """Of like length, and of a bounded number of tokens with their padding."""
    batch: list[Window] = []
    for window in sorted(parts, key=lambda window: len(window.frame)):
        if batch and (len(batch) + 1) * len(window.frame) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch
