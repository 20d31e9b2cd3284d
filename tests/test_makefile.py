import subprocess
import sys

import pytest
from workflow_runner import ROOT

#: A Python that claims a version, and stops where the installation would begin.
PYTHON = """#!{executable}
import sys
sys.version_info = {version}
exec(sys.argv[2]) if sys.argv[1] == "-c" else sys.exit("installing")
"""


@pytest.mark.parametrize(
    ("version", "said"),
    [((3, 14, 0), "is 3.14.0. Name another"), ((3, 11, 2), "is 3.11.2. Name another"), ((3, 13, 9), "installing")],
)
def test_a_python_that_cannot_train_is_refused_before_anything_is_installed(tmp_path, version, said):
    (tmp_path / "envs").symlink_to(ROOT / "envs")
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "python").write_text(PYTHON.format(executable=sys.executable, version=version))
    (tmp_path / "python").chmod(0o755)
    command = ["make", "--file", ROOT / "Makefile", "PYTHON=./python"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert said in printed
    assert ("installing" in printed) == (said == "installing")
