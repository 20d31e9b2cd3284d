"""The table's work in Python, each in a process of its own: `python -m bioglean.benchmark.calls NAME ARGUMENT...`.

A call is timed alone, after a small one that has paid for the imports and the models' loading. It prints its seconds.
"""

import sys
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import bioglean
from bioglean.benchmark.samples import write_sample
from bioglean.errors import BiogleanError
from bioglean.files import atomic_folder

SENTENCE = "Aspirin inhibits COX-1 and blocks the phosphorylation of STAT3 in mice with arthritis."


def count(source: str) -> None:
    print(sum(1 for _ in bioglean.read(source)))


def samples(found: str, out: str, *formats: str) -> None:
    documents = list(bioglean.read(found))
    with atomic_folder(Path(out)) as draft:
        for name in formats:
            write_sample(documents, name, draft / name)


def read(source: str, format: str | None = None) -> None:
    next(bioglean.read(source, format))
    _timed(lambda: deque(bioglean.read(source, format), 0))


def write(found: str, format: str, out: str) -> None:
    documents = list(bioglean.read(found))
    bioglean.write(documents[:1], Path(out, "first"), format)
    _timed(lambda: bioglean.write(documents, Path(out, "all"), format))


def extract(source: str, out: str) -> None:
    model = bioglean.load(device="cpu")
    documents, found = list(bioglean.read(source)), []
    model.extract(SENTENCE)
    _timed(lambda: found.extend(model.extract(documents)))
    bioglean.write(found, out, "jsonl")


def query(database: str) -> None:
    bioglean.open(database).query(min_score=1)
    _timed(bioglean.open(database).query)


def _timed(call: Callable[[], object]) -> None:
    started = time.perf_counter()
    call()
    print(time.perf_counter() - started)


if __name__ == "__main__":
    try:
        {call.__name__: call for call in (count, samples, read, write, extract, query)}[sys.argv[1]](*sys.argv[2:])
    except BiogleanError as error:
        sys.exit(f"error: {error}")
