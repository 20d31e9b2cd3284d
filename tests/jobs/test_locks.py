import errno

from bioglean.jobs import locks
from bioglean.jobs.locks import first_free


def test_a_job_says_once_that_it_waits_and_takes_the_first_lock_that_comes_free(tmp_path, monkeypatch, caplog):
    caplog.set_level("INFO", "bioglean")
    files, pauses = [tmp_path / "a", tmp_path / "b"], iter(range(9))
    second = first_free(files, "nothing")
    monkeypatch.setattr(locks.time, "sleep", lambda _: next(pauses) == 4 and second.__exit__(None, None, None))
    with first_free(files, "nothing") as first:
        assert (first, second.__enter__()) == (0, 1)
        with first_free(files, "a turn") as third:
            assert (third, caplog.messages) == (1, ["waiting for a turn"])


def test_a_file_system_without_locks_stops_no_job(tmp_path, monkeypatch, caplog):
    def flock(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr("fcntl.flock", flock)
    with first_free([tmp_path / "a"], "a turn") as index:
        assert (index, "going on without a lock" in caplog.text) == (0, True)
