"""Joining two trained tables into one model, with its trigger threshold chosen on the selection split."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bioglean.corpora.splits import load_split
from bioglean.files import atomic_folder, share_folder
from bioglean.models.diffusion.extractor import EventExtractor
from bioglean.neural.manifest import write_manifest
from bioglean.neural.training.run import Run
from bioglean.scoring.events import score_events

log = logging.getLogger(__name__)


def assemble(
    corpus: Path, selection: str, triggers: Path, arguments: Path, thresholds: Sequence[float], run: Run, out: Path
) -> None:
    """The threshold is chosen at one step, so that the model owes nothing to the numbers of steps that are reported."""
    gold = load_split(corpus, selection, run.fold)
    extractor = EventExtractor.from_tables(triggers, arguments, thresholds[0], run.device)
    trials = []
    for threshold in thresholds:
        f1 = score_events(gold, replace(extractor, threshold=threshold).extract(gold, steps=1)).total.f1
        log.info("threshold %.2f: event F1 %.2f on tune", threshold, f1)
        trials.append({"threshold": threshold, "f1": f1})
    best = max(trials, key=lambda trial: trial["f1"])
    with atomic_folder(out) as draft:
        share_folder(triggers, draft / "triggers")
        share_folder(arguments, draft / "arguments")
        write_manifest(draft, "events", threshold=best["threshold"], trials=trials, provenance=run.provenance)
