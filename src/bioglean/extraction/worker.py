"""One worker: a new interpreter that runs this module, and none of the caller's program.

It has pipes of its own, so it ends when its parent does, and its end blocks no other.
"""

import logging
import os
import pickle
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from logging.handlers import BufferingHandler
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, Any, NamedTuple

from bioglean.errors import BiogleanError
from bioglean.neural.runtime import cores


class Answer(NamedTuple):
    result: Any = None
    #: What was logged meanwhile: each line's logger, level and text.
    lines: Iterable[tuple[str, int, str]] = ()
    #: Why a worker has no result.
    failure: str = ""


class Worker:
    """The parent's end. It is sent what makes its work, and then items; and it answers each in turn."""

    def __init__(self, *modules: str) -> None:
        """It imports the `modules` without waiting to be sent anything."""
        own = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "TOKENIZERS_PARALLELISM": "false"}
        own |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", *modules]
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | own)

    def send(self, question: object) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):  # its last answer says why
            _write(self.process.stdin, pickle.dumps(question))

    def answer(self) -> Answer:
        assert self.process.stdout
        if (answer := pickle.load(self.process.stdout)).failure:
            raise BiogleanError(answer.failure)
        return answer

    def close(self) -> None:
        with suppress(OSError), self.process:  # closing a pipe sends what is left for it
            self.process.kill()


def serve() -> None:
    """A worker's life. A pipe holds little and the parent is busy, so a thread waits for it to take each answer."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing is printed among them
    cores.collect_seldom()
    logging.basicConfig(handlers=[logged := BufferingHandler(sys.maxsize)], level=logging.INFO)
    with ThreadPoolExecutor(1) as sender:

        def send(answer: Answer) -> None:
            sender.submit(_write, answers, pickle.dumps(answer))

        try:
            for name in sys.argv[1:]:
                import_module(name)
            work = pickle.load(sys.stdin.buffer)()
            send(Answer())
            while True:
                logged.flush()
                result = work(pickle.load(sys.stdin.buffer))
                send(Answer(result, [(each.name, each.levelno, each.getMessage()) for each in logged.buffer]))
        except Exception as error:
            send(Answer(failure=str(error) or repr(error)))
        finally:
            os.close(0)  # the parent takes no answer while it is still sending an item


def _write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(message)
    pipe.flush()
