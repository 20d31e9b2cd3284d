"""The `refine` model as users meet it: documents with entities in, documents with events out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import numpy as np

from bioglean.document import Document
from bioglean.errors import require
from bioglean.models.events.frames import Frame
from bioglean.models.events.interface import Prediction
from bioglean.models.refine.documents import Candidates, Thresholds, calibrated, with_events, with_triggers
from bioglean.models.refine.drafts import CANDIDATE, Draft, Graphs, draft
from bioglean.models.refine.exported import Exported
from bioglean.models.refine.labels import Labels, Rules
from bioglean.models.refine.structures import Structure, structures
from bioglean.models.refine.windows import windows
from bioglean.models.refine.wording import as_worded
from bioglean.neural.manifest import read_manifest
from bioglean.neural.runtime.calibration import Calibration
from bioglean.neural.runtime.session import takes_export
from bioglean.neural.slots.stored import load_vocabulary

R = TypeVar("R")
#: For speed, a student's table takes only the anchors whose probability is this share of the events' threshold.
_SHARE = 0.3


class Runner(Protocol):
    graphs: Graphs

    def map(
        self, function: Callable[[Frame, np.ndarray], R], frames: Sequence[Frame], rules: Rules
    ) -> Sequence[R | None]:
        """Apply `function` to each frame and the states of its tokens, unless the frame is passed over."""


@dataclass(frozen=True)
class RefineExtractor:
    runner: Runner
    rules: Rules
    thresholds: Thresholds
    calibration: Calibration
    candidate: float = CANDIDATE
    needs, gives = ("entities",), ("events",)

    @classmethod
    def load(cls, folder: Path, device: str = "auto", plain: bool = False, style: str | None = None) -> Self:
        """It follows the corpus that `style` names, if it has learnt that one's rules, and else its first style.

        Unless `plain`, the encoder runs in 8 bits on a CPU, and in half precision on CUDA.
        """
        manifest = read_manifest(folder)
        if "steps" in manifest:
            require("torch", "transformers")
            from bioglean.models.refine.pieces import load_pieces

            return cls._tuned(*load_pieces(folder, manifest, device, plain))
        labels = Labels(**manifest["labels"])
        name = style if style and style in manifest["tuning"] else next(iter(labels.styles))
        runner, share = _runner(folder, manifest, device, plain), _SHARE if "student" in manifest else 0
        return cls._tuned(runner, Rules(labels, name), manifest["tuning"][name], share)

    @classmethod
    def _tuned(cls, runner: Runner, rules: Rules, tuning: dict[str, Any], share: float = 0) -> Self:
        thresholds = Thresholds(**tuning["thresholds"])
        candidate = max(share * thresholds.events, CANDIDATE)
        return cls(runner, rules, thresholds, Calibration.from_manifest(tuning), candidate)

    @property
    def style(self) -> str:
        return self.rules.name

    @property
    def entity_types(self) -> set[str]:
        return set(self.rules.schema.entity_types)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        """Find the events among each document's given entities. Any events that it had are ignored."""
        found = candidates(self.runner, documents, self.rules, self.thresholds.events, self.candidate)
        return calibrated(with_events(documents, found, self.thresholds, self.rules.labels.modifiers), self.calibration)

    def predict(self, documents: Sequence[Document]) -> Prediction:
        found = self.extract(documents)
        return Prediction(found, with_triggers(found), modifiers=tuple(self.rules.labels.modifiers))


def _runner(folder: Path, manifest: dict[str, Any], device: str, plain: bool) -> Runner:
    exported, vocabulary = takes_export(folder, device, plain), load_vocabulary(folder, manifest["encoder"])
    if exported:
        return Exported(folder, vocabulary)
    from bioglean.models.refine.network import InTorch, load_network  # PyTorch takes seconds to import

    return InTorch(load_network(folder, manifest, vocabulary, device), half=not plain)


def candidates(
    runner: Runner, documents: Sequence[Document], rules: Rules, least: float, candidate: float = CANDIDATE
) -> list[Candidates]:
    """The sentences that have events scoring at least `least`, in text order."""

    def judged(frame: Frame, states: np.ndarray) -> tuple[Draft, list[Structure]]:
        sentence = draft(frame, states, rules, runner.graphs, least, candidate)
        return sentence, structures(sentence, rules.schema, least, rules.subject)

    parts = [part for frame in rules.frames([each.unannotated() for each in documents]) for part in windows(frame)]
    found = [
        Candidates(part.frame, read[0].nodes, owned)
        for part, read in zip(parts, runner.map(judged, [p.frame for p in parts], rules), strict=True)
        if read and (owned := _owned(*read, part.own))
    ]
    return list(as_worded(found, rules.labels.modifiers)) if rules.labels.worded else found


def _owned(sentence: Draft, events: list[Structure], own: range) -> list[Structure]:
    """The events that a window answers for, and those below them."""
    kept = {event for event in events if sentence.nodes[event.trigger].first in own}
    for event in reversed(events):
        if event in kept:
            kept.update(filler for _, filler in event.arguments if isinstance(filler, Structure))
    return [event for event in events if event in kept]
