"""The whole demo in each way of installing and running it. `make test-slow` runs these.

Each must give the same metrics.tsv as the first, byte for byte.
"""

import shutil
import subprocess
import sys

import pytest
from slurm_profile import assert_gpus_for_exactly_the_gpu_rules, filled_profile, rules_of
from workflow_runner import (
    GPU_RULES,
    ROOT,
    Running,
    read_metrics,
    snakemake,
    user_environment,
    wait_until,
)

pytestmark = pytest.mark.slow
METRICS = "results/demo/metrics.tsv"


def call(folder, *command):
    done = subprocess.run(command, cwd=folder, env=user_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-6000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a new virtual environment."""
    assert not call(ROOT, "git", "status", "--porcelain"), "commit first: one of these installs from git"
    call(home := tmp_path_factory.mktemp("home"), sys.executable, "-m", "venv", "venv")
    return home


def installed(home, source):
    """The `bioglean` command, with all that training needs."""
    wanted = f"bioglean[train] @ {source}"
    call(home, "venv/bin/pip", "install", "--no-compile", "--constraint", ROOT / "envs/requirements.txt", wanted)
    return home / "venv/bin/bioglean"


@pytest.fixture(scope="module")
def from_wheel(home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unrelated folder")
    call(home, sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
    command = installed(home, next(home.glob("*.whl")).as_uri())
    call(folder, command, "run")
    return folder


def test_from_a_wheel(from_wheel):
    assert read_metrics(from_wheel / METRICS)["demo-ge11", "diffusion", "events", "dev", "3", ""] > 65


def test_from_a_git_address_with_a_config_from_init(home, from_wheel, tmp_path):
    """Where nothing is to be done, every job has the code, settings and inputs that it had. So a few are run again."""
    call(home, "venv/bin/pip", "uninstall", "--yes", "bioglean")
    command = installed(home, f"git+{ROOT.as_uri()}".replace("://", "://localhost"))  # older pips want a host
    call(tmp_path, "cp", "-a", f"{from_wheel}/.", ".")
    call(tmp_path, command, "init")
    assert "Nothing to be done" in call(tmp_path, command, "run")
    again = ("results/demo/models/demo-gad/words+context+cse/seed1-fold1", "fetch_ready")
    assert "(100%) done" in call(tmp_path, command, "run", "--forcerun", *again)
    assert (tmp_path / METRICS).read_bytes() == (from_wheel / METRICS).read_bytes()


def test_in_the_conda_environment(from_wheel, tmp_path):
    if not shutil.which("conda"):
        pytest.skip("needs conda")
    assert "Activating conda environment" in snakemake(tmp_path, "--software-deployment-method", "conda")
    assert (tmp_path / METRICS).read_bytes() == (from_wheel / METRICS).read_bytes()
    # Jobs can also import from the environment that started them, so check that they had no need to.
    python = next(tmp_path.glob(".snakemake/conda/*/bin/python"))
    call(tmp_path, python, "-m", "pip", "install", "--no-deps", ROOT)
    assert "No broken requirements" in call(tmp_path, python, "-m", "pip", "check")


def test_through_slurm(slurm, from_wheel, tmp_path):
    running, seen = Running(tmp_path, *filled_profile(tmp_path)), {}

    def ended():
        over = running.process.poll() is not None
        seen.update({job["JobId"]: job for job in slurm(tmp_path)})  # the scheduler forgets after ten minutes
        return over

    try:
        wait_until(ended, pause=5)
    finally:
        running.kill()
    running.finish()
    records = list(seen.values())
    assert (tmp_path / METRICS).read_bytes() == (from_wheel / METRICS).read_bytes()
    assert {job["JobState"] for job in records} == {"COMPLETED"}
    assert_gpus_for_exactly_the_gpu_rules(records)
    predictions, groups = {"predict", "predict_events", "predict_entities"}, {"gpu_predictions", "cpu_predictions"}
    on_cpus = {"collect_text", "merge_literature", "train_words", "extract_shard", "merge_findings", "add_findings"}
    assert set().union(*map(rules_of, records)) == (GPU_RULES - predictions) | on_cpus | groups
    assert max(sum(a["SubmitTime"] <= b["SubmitTime"] < a["EndTime"] for a in records) for b in records) >= 3
    assert sum(rules_of(job) <= groups for job in records) == 7  # for 31 predictions
    assert {job["NumCPUs"] for job in records if rules_of(job) <= groups} == {"1"}  # they take turns
