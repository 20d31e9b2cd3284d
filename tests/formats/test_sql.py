import signal
import threading

import pytest

from bioglean.formats.sql import session


@pytest.mark.parametrize("attempt", range(3))
def test_ctrl_c_ends_an_endless_statement_and_leaves_no_files(tmp_path, request, attempt):
    """It is chance which of DuckDB's threads runs it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with pytest.raises(KeyboardInterrupt), session(tmp_path, threads=4) as sql:
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        sql("SELECT sum(hash(i)) FROM range(1000000000000000) AS numbers(i)")
    assert list(tmp_path.iterdir()) == []
