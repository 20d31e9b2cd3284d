import errno
import hashlib
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import bioglean
from bioglean import files
from bioglean.document import Document
from bioglean.errors import InputError
from bioglean.files import atomic, atomic_folder, discard_drafts, discard_output, sha256, write_json


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "out") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_folder_with_files_in_it_is_replaced_only_once_a_job_has_discarded_it(tmp_path):
    def write(name):
        with atomic_folder(tmp_path / "out") as draft:
            (draft / name).touch()

    (tmp_path / "out").mkdir()
    write("first")
    for name in ("second", "third"):
        with pytest.raises(InputError, match="holds what this run did not write"):
            write(name)
    discard_output(tmp_path / "out")
    write("fourth")
    assert set(contents(tmp_path)) == {"out/fourth", "new1-out/second", "new2-out/third"}


@pytest.mark.parametrize(
    ("format", "before", "meanwhile", "written"),
    [
        ("brat", None, "out/mine.txt", "new1-out/d.txt"),
        ("standoff", None, "out/deep/.mine", "new1-out/d.txt"),
        ("brat", None, "out", "new1-out/d.txt"),
        ("jsonl", None, "out", "new1-out"),
        ("jsonl", "old", "out", "new1-out"),
        ("jsonl", None, "out/mine.txt", "new1-out"),
    ],
)
def test_what_is_put_in_the_outputs_place_during_a_run_stays(tmp_path, format, before, meanwhile, written):
    def documents():
        (tmp_path / meanwhile).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / meanwhile).write_text("mine")
        yield Document("d", "Found.")

    if before:
        (tmp_path / "out").write_text(before)
    with pytest.raises(InputError, match=r"so it stays; the output is .*new1-out"):
        bioglean.write(documents(), tmp_path / "out", format)
    assert names(tmp_path) == ["new1-out", "out"]
    assert contents(tmp_path)[meanwhile] == "mine"
    assert "Found." in contents(tmp_path)[written]


@contextmanager
def converting(out):
    """The command, which has begun its draft and waits for the rest of its input."""
    command = [sys.executable, "-m", "bioglean", "convert", "-", "--from", "jsonl", "--to", "brat", "--out", out]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"".join(b'{"id": "%d", "text": "%s"}\n' % (n, b"word " * 9000) for n in range(9)))
        process.stdin.flush()
        while not any(out.parent.glob(f".partial-*/new/{out.name}")):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        yield process


def test_a_terminated_run_clears_its_draft(tmp_path):
    with converting(tmp_path / "out") as process:
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (128 + signal.SIGTERM, b"")
    assert names(tmp_path) == []


def test_the_next_run_clears_a_killed_runs_draft_and_leaves_a_live_ones(tmp_path):
    with converting(tmp_path / "live") as live:
        alone = names(tmp_path)
        with converting(tmp_path / "killed") as killed:
            killed.kill()
        assert len(names(tmp_path)) == 2
        write_json(tmp_path / "next", 1)
        assert names(tmp_path) == [*alone, "next"]
    assert (live.returncode, names(tmp_path)) == (0, ["live", "next"])
    assert len(list(tmp_path.glob("live/*.txt"))) == 9


def test_a_draft_from_another_computer_is_named_and_left_though_its_lock_seems_free(tmp_path, monkeypatch, caplog):
    with converting(tmp_path / "out") as process:
        process.kill()
    (draft,) = names(tmp_path)
    monkeypatch.setattr(socket, "gethostname", lambda: "another node")
    write_json(tmp_path / "out", 1)
    assert names(tmp_path) == [draft, "out"]
    assert f"{draft} is the draft of a run on another computer" in caplog.text


def test_where_a_lock_cannot_be_had_the_draft_is_written_and_is_safe_from_other_runs(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(files, "FileLock", no_locks)
    with atomic(tmp_path / "first") as draft:
        draft.write_text("whole")
        monkeypatch.undo()
        write_json(tmp_path / "second", 2)
    assert contents(tmp_path) == {"first": "whole", "second": "2\n"}


@pytest.mark.parametrize("mask", [0o002, 0o027, 0o077])
def test_all_that_is_written_follows_the_umask(tmp_path, mask):
    before = os.umask(mask)
    try:
        with atomic_folder(tmp_path / "model") as draft:
            scratch = draft.parents[1].stat().st_mode
            (draft / "inner").mkdir(0o700)
            save_file({"w": np.zeros(1)}, draft / "inner/weights.safetensors")
    finally:
        os.umask(before)
    modes = [scratch, *(path.stat().st_mode for path in sorted(tmp_path.rglob("*")))]
    assert [mode & 0o777 for mode in modes] == [0o777 & ~mask] * 3 + [0o666 & ~mask]


def test_a_private_file_that_is_replaced_stays_private(tmp_path):
    (tmp_path / "out").touch(0o600)
    write_json(tmp_path / "out", 1)
    assert ((tmp_path / "out").stat().st_mode & 0o777, contents(tmp_path)) == (0o600, {"out": "1\n"})


def test_a_folders_hash_is_that_of_its_checksum_list(tmp_path):
    (tmp_path / "a").write_text("x")
    (tmp_path / ".snakemake_timestamp").touch()
    listing = f"{hashlib.sha256(b'x').hexdigest()}  a\n"
    assert sha256(tmp_path) == hashlib.sha256(listing.encode()).hexdigest()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_even_when_a_library_wraps_the_error(tmp_path):
    import torch

    path, full = tmp_path / "state.pt", Path("/dev/full").open("wb", buffering=0)  # noqa: SIM115
    with full, pytest.raises(OSError, match="No space left") as error, atomic(path):
        torch.save(torch.zeros(9), full)
    assert error.value.filename == str(path)


def test_only_an_outputs_own_drafts_are_discarded(tmp_path):
    with atomic_folder(tmp_path / "seed10") as other, suppress(FileNotFoundError), atomic_folder(tmp_path / "seed1"):
        discard_drafts(tmp_path / "seed1")
        assert list(tmp_path.iterdir()) == [other.parents[1]]
    assert list(tmp_path.iterdir()) == [tmp_path / "seed10"]
