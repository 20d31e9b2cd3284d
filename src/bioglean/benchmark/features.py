"""Every feature's time and memory, each in a process of its own, one after another."""

import json
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from bioglean.benchmark import tasks as t
from bioglean.benchmark.breakdown import Breakdown
from bioglean.benchmark.calls import SENTENCE
from bioglean.benchmark.processes import Usage, measure, on_cpu, thread_limits
from bioglean.errors import BiogleanError, InputError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Row:
    feature: str
    way: str
    input: str
    documents: int
    #: In Python, of the call alone. Else from the start of the process to its end. None if it failed.
    seconds: float | None
    megabytes: int | None
    #: Only the run on one core has it.
    breakdown: Breakdown | None = None


class _Runner:
    def __init__(self, scratch: Path, threads: int) -> None:
        self._scratch, self._environment, self._done = scratch, on_cpu(threads), set[str]()
        for name in {"BIOGLEAN_MIRROR", "BIOGLEAN_CACHE"} & {name for name, value in os.environ.items() if value}:
            self._environment[name] = str(Path(os.environ[name]).expanduser().absolute())

    def run(self, doing: str, task: t.Task) -> Usage:
        for need in task.needs:
            if repr(need.command) not in self._done:
                self.run(f"preparing: {need.feature}, {need.way}", need)
        environment = self._environment | ({"PYTHONPATH": ""} if task.way == t.OTHER else {})
        environment |= thread_limits(1) if task.feature == t.ONE_CORE else {}
        shutil.rmtree(self._scratch / t.OUT, ignore_errors=True)
        usage = measure(doing, task.command, environment, self._scratch)
        self._done.add(repr(task.command))
        return usage

    def count(self, source: Path) -> int:
        return int(self.run(f"reading {source}", t.Task("count", t.IN_PYTHON, [*t.CALL, "count", source])).printed)

    @cached_property
    def _peak(self) -> float:
        return float(self.run(f"measuring the {t.PEAK.feature}", t.PEAK).printed)

    def row(self, task: t.Task, name: str, documents: int) -> Row:
        """One that fails does not cost the others."""
        try:
            seconds, megabytes, printed = self.run(f"timing {_label(task, name)}", task)
            breakdown = Breakdown(**json.loads(printed) | {"peak": self._peak}) if task.feature == t.ONE_CORE else None
        except BiogleanError as error:
            log.error("%s", error)
            return Row(task.feature, task.way, name, documents, None, None)
        seconds = float(printed) if task.way == t.IN_PYTHON else seconds
        log.info("%.3f s, %d MB", seconds, megabytes)  # a run that is stopped early still tells something
        return Row(task.feature, task.way, name, documents, seconds, megabytes, breakdown)


def time_features(
    abstracts: Path | None, full_texts: Path | None, threads: int, other: Path | None = None, only: Sequence[str] = ()
) -> list[Row]:
    """`other` is another installation's command. `only` has parts of the wanted rows' labels, with wildcards."""
    if other and not shutil.which(other := other.absolute()):
        raise InputError(other, "this is not a program: name the other installation's bin/bioglean")
    with tempfile.TemporaryDirectory() as scratch:
        (sentence := Path(scratch, t.SENTENCE_FILE)).write_text(SENTENCE, encoding="utf-8")
        given = {"one sentence": sentence, "abstracts": abstracts, t.FULL_TEXTS: full_texts}
        sources, runner = (
            {name: path.absolute() for name, path in given.items() if path},
            _Runner(Path(scratch), threads),
        )
        rows = [(task, name) for name, path in sources.items() for task in t.tasks(name, path, threads, other)]
        rows.append((t.DRY_RUN, "no input"))
        for pattern in only:
            if not any(_matches(_label(*row), [pattern]) for row in rows):
                raise BiogleanError(f"no row's label has {pattern!r}; one is {_label(*rows[0])!r}")
        rows = [row for row in rows if _matches(_label(*row), only or ["*"])]
        counts = {name: runner.count(path) for name, path in sources.items() if any(name in row for row in rows)}
        return [runner.row(*row, counts.get(row[1], 0)) for row in rows]


def _label(task: t.Task, name: str) -> str:
    return f"{task.feature}, {task.way}, {name}"


def _matches(label: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(label.lower(), f"*{pattern.lower()}*") for pattern in patterns)


def as_table(rows: Sequence[Row], threads: int) -> str:
    lines = [f"{threads} threads. Start-up counts, except in Python, where the call is timed alone."]
    for name, documents in {row.input: row.documents for row in rows}.items():
        own = [row for row in rows if row.input == name]
        lines += ["", f"{name}: {documents:,} documents" if documents > 1 else name]
        lines.append(f"{'seconds':>9} {'documents/s':>12} {'peak MB':>8}  feature")
        for row in own:
            rate = f"{documents / row.seconds:.1f}" if documents and row.seconds else ""
            figures = f"{row.seconds:9.3f} {rate:>12} {row.megabytes:8d}" if row.seconds else f"{'failed':>9}{'':22}"
            lines.append(f"{figures}  {row.feature}, {row.way}")
        lines += _ratios(own, threads)
        lines += (line for row in own if row.breakdown and row.seconds for line in row.breakdown.lines(row.seconds))
    return "\n".join(lines)


def _ratios(rows: Sequence[Row], threads: int) -> Iterator[str]:
    seconds = {(row.feature, row.way): row.seconds for row in rows}
    races = [(f"{threads} cores against one", t.EVERYTHING, (t.ONE_CORE, t.COMMAND))] * (threads > 1)
    races.append((f"against {t.OTHER}", t.EVERYTHING, other := (t.EVERYTHING, t.OTHER)))
    races.append((f"--find entities against {t.OTHER}", t.LINKING, other))
    for name, feature, rival in races:
        if (theirs := seconds.get(rival)) and (ours := seconds.get((feature, t.COMMAND))):
            yield f"{name}: {theirs / ours:.2f} times the speed"
