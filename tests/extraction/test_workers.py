import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from itertools import count, islice, takewhile
from pathlib import Path

import psutil
import pytest
import toy_work

import bioglean
from bioglean.document import Document, Entity
from bioglean.errors import BiogleanError
from bioglean.extraction import chunks, worker, workers
from bioglean.extraction.origin import Origin, runs_without_torch
from bioglean.extraction.pipeline import Pipeline
from bioglean.extraction.workers import AHEAD, EARLY, Workers, started_early
from bioglean.formats.findings.evidence import evidence_rows
from bioglean.neural.manifest import write_manifest
from bioglean.neural.runtime import cores
from bioglean.paths import EXAMPLES, READY

#: It has no main guard. It names its worker once that has answered, and goes on for ever.
SCRIPT = """
import functools, itertools, os, toy_work
from bioglean.extraction.workers import Workers
print("begun", flush=True)
found = Workers(toy_work.here, functools.partial(toy_work.made, "here"), 2).map(itertools.count())
print(next(pid for _, pid in found if pid != os.getpid()), flush=True)
for _ in found:
    pass
"""


def toy(name, threads=2, work=toy_work.here):
    return Workers(work, partial(toy_work.made, name), threads)


@pytest.fixture(autouse=True)
def nothing_is_left_running():
    before = psutil.Process().children()
    yield
    assert psutil.Process().children() == before


def test_results_and_what_workers_log_keep_their_order_and_little_is_read_ahead(caplog):
    read, found, pids = [], [], set()
    for number, pid in toy("talking", 3).map(takewhile(lambda n: read.append(n) or len(pids) < 3, count())):
        found.append((number, pid))
        pids.add(pid)
        assert len(read) <= (number + 3 * AHEAD if number else 1)
    assert [number for number, _ in found] == list(range(len(found)))
    assert caplog.messages == [f"{number} is 100% done" for number, pid in found if pid != os.getpid()]


@pytest.mark.parametrize(("threads", "items"), [(8, AHEAD), (1, 5 * AHEAD)])
def test_a_small_input_or_one_thread_starts_no_worker(monkeypatch, threads, items):
    monkeypatch.delattr(worker, "Popen")
    assert list(toy("here", threads, lambda _: cores.threads()).map(range(items))) == [threads] * items


def test_by_default_it_keeps_to_a_containers_share_of_the_cores(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "64")
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.delattr(worker, "Popen")
    assert list(toy("here", None, str).map(range(50))) == list(map(str, range(50)))


@pytest.mark.parametrize(("name", "cause"), [("killed", "status -9"), ("failing", "no luck"), ("absent", "'absent'")])
def test_what_a_worker_fails_to_do_is_done_without_it(caplog, name, cause):
    found = list(toy(name).map(takewhile(lambda _: not caplog.messages, count())))
    assert found == [(number, os.getpid()) for number in range(len(found))]
    (message,) = caplog.messages
    assert message.startswith("a worker process failed") and cause in message


def test_items_and_answers_that_overfill_a_pipe_block_nothing():
    pids, padding = [], "x" * 300_000
    items = ((number, padding) for number in takewhile(lambda _: len(pids) < 10, count()))
    for at, (item, pid) in enumerate(toy("here").map(items)):
        assert item == (at, padding)
        pids += [pid] * (pid != os.getpid())


def test_a_worker_that_cannot_read_its_second_item_blocks_nothing():
    padding, own = "x" * 1_000_000, worker.Worker()
    try:
        for question in (partial(toy_work.made, "here"), padding, (toy_work.Unreadable(), padding)):
            own.send(question)
        assert [own.answer().result for _ in range(2)] == [None, (padding, own.process.pid)]
        with pytest.raises(BiogleanError, match="no luck"):
            own.answer()
    finally:
        own.close()


@pytest.mark.parametrize(
    ("size", "threads", "expected"), [(EARLY - 1, 4, 0), (2 * EARLY, 4, 2), (9 * EARLY, 2, 1), (9 * EARLY, 1, 0)]
)
def test_workers_start_early_for_long_files_and_end_if_they_are_not_needed(tmp_path, size, threads, expected):
    (file := tmp_path / "abstracts.tsv").write_bytes(bytes(size))
    with started_early([file, tmp_path / "absent", tmp_path], threads) as early:
        assert len(early) == expected


def test_an_early_worker_is_the_one_that_works():
    pid = (early := [worker.Worker("json")])[0].process.pid
    assert next(other for _, other in toy("here").map(count(), early) if other != os.getpid()) == pid


@pytest.mark.parametrize("in_reading", [False, True])
def test_an_error_comes_after_all_that_precedes_it(in_reading):
    def checked(number):
        return 12 // (4 - number)

    found, (read, work) = [], (checked, int) if in_reading else (int, checked)
    with pytest.raises(ZeroDivisionError):
        found.extend(toy("here", work=work).map(map(read, range(5))))
    assert found == [3, 4, 6, 12]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_script_runs_once_and_its_worker_ends_with_it(tmp_path, ending):
    (tmp_path / "script.py").write_text(SCRIPT)
    paths = os.pathsep.join(str(Path(each).parent) for each in (toy_work.__file__, bioglean.__path__[0]))
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": paths},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as script:
        assert script.stdout.readline() == b"begun\n"
        child = psutil.Process(int(script.stdout.readline()))
        script.send_signal(ending)
        assert (script.stdout.read(), script.wait()) == (b"", -ending)
    with pytest.raises(psutil.NoSuchProcess):
        for _ in range(600):
            if child.status() == psutil.STATUS_ZOMBIE:  # a container may have nothing that reaps it
                raise psutil.ZombieProcess(child.pid)
            time.sleep(0.05)


def test_a_worker_refuses_files_that_have_changed(tmp_path):
    (table := tmp_path / "names.csv").write_text("old")
    origin = Origin(table.read_text, [tmp_path])
    assert origin.load() == "old"
    table.write_text("newer")
    with pytest.raises(BiogleanError, match="changed since it was loaded"):
        origin.load()


def test_only_models_that_need_no_torch_are_copied(tmp_path):
    shutil.copytree(READY / "linker", tmp_path / "linker")
    write_manifest(tmp_path / "bilstm", "relations", method="bilstm")
    assert [runs_without_torch(each, "cpu", False) for each in (READY, tmp_path / "linker", tmp_path)] == [1, 1, 0]
    assert not runs_without_torch(READY, "cuda", False) and not runs_without_torch(READY, "cpu", True)


def test_a_writer_gives_the_same_rows_with_the_analysis_that_a_worker_sends():
    kept = list(Pipeline({"m": bioglean.load(find="entities")}).to_write(bioglean.read(EXAMPLES)))
    for document in pickle.loads(pickle.dumps(kept)):
        rows = list(evidence_rows(document, mentions=True))
        assert rows and document.analysis and rows == list(evidence_rows(replace(document, analysis=None), True))


def test_the_ready_model_finds_and_says_the_same_in_a_worker(monkeypatch, caplog, tmp_path):
    caplog.set_level("INFO", "bioglean")
    crowd = tuple(Entity(f"T{n}", "Chemical", 0, 2, "NO") for n in range(1001))
    odd = Document("odd", "NO blocks AKT.", (Entity("T1", "Gadget", 0, 2, "NO"),))
    texts = list(islice(bioglean.read(EXAMPLES), 2))
    inputs = [*texts, Document("crowd", "NO blocks AKT.", crowd), odd, replace(odd, metadata={"retracted": True}), ""]
    model = bioglean.load(device="cpu")

    def run(threads):
        faults = []
        caplog.clear()
        found = list(Pipeline({"m": model}, skip=faults.append, threads=threads).extract(inputs))
        return found, list(map(str, faults)), caplog.messages

    found, faults, messages = alone = run(1)
    assert found[0].relations and faults[0].startswith("document crowd: ") and "Gadget" in " ".join(messages)
    monkeypatch.setenv("BIOGLEAN_MIRROR", str(tmp_path / "gone"))  # a worker needs none
    monkeypatch.setattr(chunks, "SHARED", chunks.Size(1, 1))
    monkeypatch.setattr(workers, "AHEAD", 1)
    monkeypatch.setattr(Workers, "_result", lambda self, job: job.answer.result().result)  # all is left to the worker
    assert run(2) == alone
