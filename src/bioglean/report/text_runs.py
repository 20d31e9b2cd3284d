"""The scoring jobs of runs that start from bare text."""

from collections.abc import Sequence
from pathlib import Path

from bioglean.corpora.splits import load_split
from bioglean.formats.annotations.jsonl import read_jsonl
from bioglean.paths import parse_run
from bioglean.report.records import Scoring, write_scorings
from bioglean.scoring.entities import score_entities
from bioglean.scoring.events import score_events
from bioglean.scoring.relations import score_relations


def score_tagger(corpus: Path, run: str, tagged: Path, splits: Sequence[str], out: Path) -> None:
    seed, fold = parse_run(run)
    scores = {split: score_entities(*(load_split(each, split, fold) for each in (corpus, tagged))) for split in splits}
    write_scorings(out, [Scoring(corpus.name, "tagger", "entities", s, None, seed, fold, scores[s]) for s in splits])


def score_end_to_end(corpus: Path, model: str, run: str, split: str, predictions: Path, out: Path) -> None:
    """`predictions` is a relation model's file or an event model's folder. A mention must have the gold's offsets."""
    seed, fold = parse_run(run)
    gold = load_split(corpus, split, fold)
    if predictions.is_dir():
        score = score_events(gold, list(read_jsonl(predictions / "events.jsonl")))
    else:
        score = score_relations(gold, read_jsonl(predictions))
    write_scorings(out, [Scoring(corpus.name, model, "end-to-end", split, None, seed, fold, score)])
