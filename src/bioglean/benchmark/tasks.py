"""The rows of the table of features: what is run for each. Paths are within a scratch folder."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bioglean.benchmark.processes import PYTHON
from bioglean.benchmark.samples import ONLY_ABSTRACTS
from bioglean.formats.registry import INPUTS, OUTPUTS

COMMAND, IN_PYTHON, WORKFLOW, OTHER = "command", "Python", "workflow", "the other bioglean"
EVERYTHING, ONE_CORE, LINKING, FULL_TEXTS = "everything", "everything on one core", "linking", "full texts"
#: A folder for what is of no further use. It is emptied after each row.
OUT = "out"
SENTENCE_FILE = "sentence.txt"
BIOGLEAN, CALL = (*PYTHON, "bioglean"), (*PYTHON, "bioglean.benchmark.calls")
#: Each includes what it rests on: all need tagging, and concepts need ids and relations. `ONE_CORE` times each alone.
_FINDING = {
    "tagging": ["--find", "entities", "--no-link"],
    LINKING: ["--find", "entities"],
    "relations": ["--find", "relations", "--no-link"],
    "concepts": ["--find", "relations"],
    "events": ["--find", "events", "--no-link"],
}


class Task(NamedTuple):
    feature: str
    way: str
    command: Sequence[object]
    #: Run first, untimed, unless they have been run.
    needs: Sequence["Task"] = ()


PEAK = Task("8-bit peak", IN_PYTHON, [*PYTHON, "bioglean.benchmark.peak"])


def tasks(name: str, source: Path, threads: int, other: Path | None) -> Iterator[Task]:
    """Those for one input."""
    found, database, samples = (f"{name}/{each}" for each in ("found.jsonl", "database", "samples"))
    extract = ["extract", "--device", "cpu", "--out", f"{OUT}/found.tsv"]
    cores, first = ["--threads", threads], [Task("first use", COMMAND, [*BIOGLEAN, *extract, SENTENCE_FILE])]

    yield Task(EVERYTHING, COMMAND, [*BIOGLEAN, *extract, source, *cores], first)
    if other:
        its_first = Task("first use", OTHER, [other, *extract, SENTENCE_FILE])
        yield Task(EVERYTHING, OTHER, [other, *extract, source], [its_first])
    yield Task(ONE_CORE, COMMAND, [*PYTHON, "bioglean.benchmark.breakdown", *extract, source, "--threads", 1], first)
    yield (finding := Task(EVERYTHING, IN_PYTHON, [*CALL, "extract", source, found], first))
    run = [*BIOGLEAN, "run", "--preset", "cpu", "extract", "--cores", threads]
    shard = [
        "--set-threads",
        f"extract_shard={threads}",
        "--config",
        f"extract={json.dumps({'inputs': [str(source)]})}",
    ]
    yield Task(EVERYTHING, WORKFLOW, [*run, *shard], [Task("first use", WORKFLOW, run)])
    for feature, options in _FINDING.items():
        yield Task(feature, COMMAND, [*BIOGLEAN, *extract, source, *options, *cores], first)

    yield (adding := Task("add", COMMAND, [*BIOGLEAN, "add", database, source, "--device", "cpu", *cores], first))
    query = [*BIOGLEAN, "query", database, "--out"]
    yield Task("query", COMMAND, [*query, f"{OUT}/pairs.tsv"], [adding])
    yield Task("query", IN_PYTHON, [*CALL, "query", database], [adding])
    yield Task("review page", COMMAND, [*query, f"{OUT}/review.html"], [adding])

    convert = [*BIOGLEAN, "convert", "--out", f"{OUT}/converted"]
    readable = [each for each in INPUTS if name != FULL_TEXTS or each not in ONLY_ABSTRACTS]
    sampled = [Task("samples", IN_PYTHON, [*CALL, "samples", found, samples, *readable], [finding])]
    yield Task("read the input", COMMAND, [*convert, source, "--to", "jsonl"])
    yield Task("read the input", IN_PYTHON, [*CALL, "read", source])
    for each in readable:
        yield Task(f"read {each}", COMMAND, [*convert, f"{samples}/{each}", "--from", each, "--to", "jsonl"], sampled)
        yield Task(f"read {each}", IN_PYTHON, [*CALL, "read", f"{samples}/{each}", each], sampled)
    for each in OUTPUTS:
        yield Task(f"write {each}", COMMAND, [*convert, found, "--to", each], [finding])
        yield Task(f"write {each}", IN_PYTHON, [*CALL, "write", found, each, OUT], [finding])


#: It plans all of the `cpu` preset, and takes no input.
DRY_RUN = Task("dry run", WORKFLOW, [*BIOGLEAN, "run", "--preset", "cpu", "--dry-run"])
