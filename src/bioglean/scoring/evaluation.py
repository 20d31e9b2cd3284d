"""Scoring one file or folder against another, and showing the result."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.formats.inputs import read, read_answers
from bioglean.scoring.counts import Counts, Score
from bioglean.scoring.events import score_events
from bioglean.scoring.relations import score_relations

log = logging.getLogger(__name__)


def evaluate(gold_path: Path, predicted_path: Path, match: str = "approximate", task: int = 1) -> Score:
    """Score events if the gold has any, and otherwise relations."""
    gold = list(read(gold_path))
    wanted = _annotations(gold)
    if not wanted:
        raise InputError(gold_path, "there are no relations or events here to score against")
    if predicted_path.name.lower().endswith(".tar.gz"):
        raise InputError(predicted_path, "unpack this archive, and give the folder of its .a2 files")
    predicted = list(read_answers(predicted_path, gold))
    if (given := _annotations(predicted)) and wanted[0] not in given:
        raise InputError(predicted_path, f"this has only {given[0]}, but the gold has {wanted[0]}")
    if predicted and {document.id for document in gold}.isdisjoint(document.id for document in predicted):
        cause = f"no document has an id of the gold: here is {predicted[0].id}, and there {gold[0].id}"
        raise InputError(predicted_path, cause)
    if "events" in wanted:
        if "relations" in wanted:
            log.warning("%s has both events and relations; only the events are scored", gold_path)
        return score_events(gold, predicted, match, task)
    if task != 1:
        raise InputError(gold_path, f"task {task} scores events, but this gold has only relations")
    return score_relations(gold, predicted)


def as_json(score: Score) -> dict[str, Any]:
    return {**_figures(score.total), "by_type": {kind: _figures(counts) for kind, counts in score.by_type.items()}}


def as_table(score: Score) -> str:
    rows = [*score.by_type.items(), ("total", score.total)]
    width = max(len(kind) for kind, _ in rows)
    lines = [f"{'type':<{width}}     gold  predicted  precision  recall      f1"]
    lines += [
        f"{kind:<{width}}  {c.gold:7}  {c.answer:9}  {c.precision:9.2f}  {c.recall:6.2f}  {c.f1:6.2f}"
        for kind, c in rows
    ]
    return "\n".join(lines)


def _annotations(documents: Sequence[Document]) -> list[str]:
    return [kind for kind in ("events", "relations") if any(getattr(document, kind) for document in documents)]


def _figures(counts: Counts) -> dict[str, float]:
    return {
        "precision": counts.precision,
        "recall": counts.recall,
        "f1": counts.f1,
        "gold": counts.gold,
        "predicted": counts.answer,
        "gold_matched": counts.gold_match,
        "predicted_matched": counts.answer_match,
    }
