"""The scoring jobs of runs that start from bare text."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from bioglean.corpora.splits import load_split
from bioglean.extraction.scores import above
from bioglean.formats.annotations.jsonl import read_jsonl
from bioglean.paths import parse_run
from bioglean.report.records import SURE, SURE_FROM_TEXT, Scoring, write_scorings
from bioglean.scoring.entities import SCORERS
from bioglean.scoring.events import score_task
from bioglean.scoring.relations import score_relations


def score_tagger(
    corpus: Path, model: str, run: str, found: Path, splits: Sequence[str], types: Sequence[str], out: Path
) -> None:
    write_scorings(out, _scorings(corpus, model, run, {"entities": found}, splits, types))


def score_linker(
    corpus: Path, model: str, run: str, found: Path, splits: Sequence[str], types: Sequence[str], out: Path
) -> None:
    tasks = {"ids": found / "given", "document-ids": found / "tagged"}
    write_scorings(out, _scorings(corpus, model, run, tasks, splits, types))


def score_end_to_end(corpus: Path, model: str, run: str, split: str, predictions: Path, out: Path) -> None:
    """`predictions` is a relation model's file or an event model's folder. A mention must have the gold's offsets."""
    seed, fold = parse_run(run)
    gold = load_split(corpus, split, fold)
    scorer = partial(score_task, corpus.name) if predictions.is_dir() else score_relations
    found = list(read_jsonl(predictions / "events.jsonl" if predictions.is_dir() else predictions))
    tasks = {"end-to-end": found, SURE_FROM_TEXT: [above(document, SURE) for document in found]}
    scores = {task: scorer(gold, documents) for task, documents in tasks.items()}
    write_scorings(out, [Scoring(corpus.name, model, task, split, None, seed, fold, scores[task]) for task in tasks])


def _scorings(
    corpus: Path, model: str, run: str, tasks: Mapping[str, Path], splits: Sequence[str], types: Sequence[str]
) -> list[Scoring]:
    (seed, fold), scorings = parse_run(run), []
    for (task, found), split in product(tasks.items(), splits):
        score = SCORERS[task](load_split(corpus, split, fold), load_split(found, split, fold), types)
        scorings.append(Scoring(corpus.name, model, task, split, None, seed, fold, score))
    return scorings
