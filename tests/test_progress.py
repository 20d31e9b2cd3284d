import os
import pty
import re
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

from bioglean.paths import EXAMPLES
from bioglean.progress import track

#: The command, on a clock that gains a second whenever a meter reads it.
HURRIED = "import itertools, tqdm.std, bioglean.cli; tqdm.std.time = itertools.count().__next__; bioglean.cli.main()"


@pytest.mark.parametrize(("items", "last"), [("abc", r"parts: 100% 3/3 "), (iter("abc"), r"parts: 3 ")])
def test_a_log_gets_whole_lines_and_only_as_often_as_asked(caplog, capsys, items, last):
    caplog.set_level("INFO", "bioglean")
    assert (list(track("abc", "parts")), caplog.messages) == (["a", "b", "c"], [])
    assert list(track(items, "parts", every=1e-9)) == ["a", "b", "c"]
    assert len(caplog.messages) == 3
    assert re.match(last, caplog.messages[-1])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("out", "terminal", "bar"), [(True, True, True), (False, True, False), (True, False, False)])
def test_extract_shows_a_bar_on_a_terminal_unless_the_findings_go_there(tmp_path, out, terminal, bar):
    ours, theirs = pty.openpty() if terminal else os.pipe()
    if terminal:
        termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-c", HURRIED, "extract", EXAMPLES, *(["--out", tmp_path / "out.tsv"] if out else [])]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how a terminal says that it has closed
            while part := os.read(ours, 4096):
                shown += part
    os.close(ours)
    assert (process.returncode, b"found " in shown) == (0, True)
    assert bool(re.search(rb"\rdocuments: \d+ \[", shown)) == bar
