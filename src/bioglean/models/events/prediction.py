"""A model's predictions for one split, as the files that are scored and submitted."""

from pathlib import Path

from bioglean.corpora.splits import load_split
from bioglean.files import atomic_folder, write_json
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.formats.standoff import write_a2, write_submission
from bioglean.models.events.loading import load_events
from bioglean.neural.manifest import read_manifest


def predict_split(
    model: Path, corpus: Path, split: str, steps: int | None, device: str, out: Path, fold: int | None = None
) -> None:
    """With no `steps`, the number that the model chose in training."""
    chosen = steps or read_manifest(model)["steps"]
    prediction = load_events(model, device).predict(load_split(corpus, split, fold), chosen)
    with atomic_folder(out) as draft:
        write_jsonl(prediction.documents, draft / "events.jsonl")
        write_jsonl(prediction.triggers, draft / "triggers.jsonl")
        write_json(draft / "decoding.json", {"violations": prediction.violations, "modifiers": prediction.modifiers})
        write_a2(prediction.documents, draft / "a2")
        write_submission(draft / "a2", draft / "submission.tar.gz")
