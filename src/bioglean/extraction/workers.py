"""Work on several cores. One interpreter cannot feed many, so other processes work beside this one.

What a worker fails to do is done here.
"""

import atexit
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing import parent_process
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Generic, NamedTuple, TypeVar

from bioglean.errors import BiogleanError
from bioglean.extraction.worker import Answer, Worker
from bioglean.neural.runtime import cores

T = TypeVar("T")
R = TypeVar("R")
#: So many items wait for each core. A worker starts only for as many, which take longer than its start does.
AHEAD = 6
#: Before any is read, a worker starts for each so many bytes of input.
EARLY = 500_000
log = logging.getLogger(__name__)


@contextmanager
def started_early(inputs: Iterable[Path], threads: int | None) -> Iterator[list[Worker]]:
    """Workers for files that are plainly long, which do their imports while this process loads the models."""
    size = sum(path.stat().st_size for path in inputs if path.is_file())
    if (count := min(size // EARLY, (threads or cores.threads()) - 1)) and not threads:
        count = min(count, _share() - 1)
    early = [Worker("bioglean.extraction.loading") for _ in range(count)]
    try:
        yield early
    finally:
        for worker in early:  # those that were not taken
            worker.close()


class _Job(NamedTuple):
    item: Any
    answer: Future[Answer]


class Workers(Generic[T, R]):
    def __init__(
        self, work: Callable[[T], R], remake: Callable[[], Callable[[T], R]] | None, threads: int | None = None
    ) -> None:
        """`remake` is pickled, and gives a worker its own `work`. Without it, this process has all the threads."""
        if threads is not None and threads < 1:
            raise BiogleanError(f"threads must be 1 or more, not {threads}")
        self._work, self._remake, self._chosen, self._threads = work, remake, threads, threads or cores.threads()
        # A worker of the caller's own pool shares the cores with others of its kind.
        self._processes = self._threads if remake and (threads or not parent_process()) else 1
        self._waiting: SimpleQueue[_Job | None] = SimpleQueue()
        self._started: list[tuple[Worker, Thread]] = []
        self._failures: set[str] = set()

    def map(self, items: Iterable[T], early: list[Worker] | None = None) -> Iterator[R]:
        """The results in order, and any error at its place among them. The first comes before more is read.

        It takes over the workers that were started `early`.
        """
        window, ahead, errors = deque[_Job](), 1, list[Exception]()
        atexit.register(self._stop)  # the caller may never come back
        try:
            while early:
                if self._processes > 1:
                    self._start(early.pop())
                else:
                    early.pop().close()
            for item in _until_error(items, errors):
                window.append(job := _Job(item, Future()))
                self._waiting.put(job)
                if len(self._started) < min(len(window) // AHEAD, self._processes - 1):
                    self._start()
                while len(window) >= ahead:
                    yield self._result(window.popleft())
                    ahead = AHEAD * self._processes if self._processes > 1 else 1
            while window:
                yield self._result(window.popleft())
        finally:
            self._stop()
            atexit.unregister(self._stop)
        if errors:
            raise errors[0]

    def _result(self, job: _Job) -> R:
        """Until it is there, this process does the jobs that no worker has taken."""
        while not job.answer.done() and (other := self._take(wait=False)):
            try:
                other.answer.set_result(Answer(self._here(other.item)))
            except Exception as error:
                other.answer.set_exception(error)
        result, lines, failure = job.answer.result()
        if failure:
            result = self._here(job.item)  # if the fault is the item's, it shows here
            if failure not in self._failures:
                self._failures.add(failure)
                log.warning("a worker process failed, and its work is done without it: %s", failure)
        for name, level, text in lines:
            logging.getLogger(name).log(level, "%s", text)
        return result

    def _here(self, item: T) -> R:
        token = cores.allowed.set(self._threads - sum(feeder.is_alive() for _, feeder in self._started))
        try:
            return self._work(item)
        finally:
            cores.allowed.reset(token)

    def _start(self, worker: Worker | None = None) -> None:
        if not (worker or self._chosen) and len(self._started) + 1 >= _share():
            self._threads = self._processes = len(self._started) + 1
            return
        (feeder := Thread(target=self._feed, args=[worker := worker or Worker()], daemon=True)).start()
        self._started.append((worker, feeder))

    def _feed(self, worker: Worker) -> None:
        """A worker takes no job until it is ready, so nothing waits for its start.

        This thread is slow to get its turn in a busy interpreter. So a worker has its next job before it needs it,
        except towards the end, when another process may be free first.
        """
        jobs = deque[_Job]()
        try:
            worker.send(self._remake)
            worker.answer()
            while True:
                wanted = not jobs or (len(jobs) == 1 and self._waiting.qsize() > self._processes)
                if wanted and (job := self._take(wait=not jobs)):
                    jobs.append(job)
                    worker.send(job.item)
                elif jobs:
                    jobs[0].answer.set_result(worker.answer())
                    jobs.popleft()
                else:
                    return
        except Exception as error:
            worker.process.kill()
            ended = f"it ended with status {worker.process.wait()}; if memory ran out, try fewer threads"
            for job in filter(None, jobs or [self._take(wait=True)]):
                job.answer.set_result(Answer(failure=ended if isinstance(error, EOFError | OSError) else str(error)))

    def _take(self, wait: bool) -> _Job | None:
        """A job that no process has. The sign to stop stays for the others."""
        with suppress(Empty):
            if job := self._waiting.get(wait):
                return job
            self._waiting.put(None)
        return None

    def _stop(self) -> None:
        started, self._started = self._started, []
        for worker, _ in started:
            worker.process.kill()
        self._waiting.put(None)
        for worker, feeder in started:
            feeder.join()
            worker.close()
        self._waiting = SimpleQueue()


def _share() -> int:
    """Of the computer's cores. joblib knows a container's."""
    from joblib import cpu_count

    return cpu_count()


def _until_error(items: Iterable[T], errors: list[Exception]) -> Iterator[T]:
    try:
        yield from items
    except Exception as error:
        errors.append(error)
