"""Running the workflow in a folder of its own, as a user with no mirror would."""

import contextlib
import csv
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import yaml

ROOT = Path(__file__).parents[1]
#: These ask for a GPU, unless their model is among those `WITHOUT_GPU`.
GPU_RULES = {
    *("train_charlm", "cache_embeddings", "train", "train_diffusion"),
    *("predict", "predict_events", "predict_entities", "time_models"),
}
WITHOUT_GPU = ("always-positive", "svm", "linker", "concepts")
_PATIENCE = 3600  # seconds
_OFFLINE = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(99))
from snakemake.cli import main
main()
"""


def user_environment():
    unset = ("BIOGLEAN_MIRROR", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if name not in unset}


def _as_in_a_terminal():
    """A process group of its own, which heeds Ctrl-C even if the tests were started in the background."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Running:
    """Snakemake with the default profile, started in the background. `project` is a checkout, or a copy of one."""

    def __init__(self, folder, *arguments, config=None, project=ROOT, snakefile=None, python=("-m", "snakemake")):
        number = len(list(folder.glob("printed*.txt")))
        settings, self._printed = f"settings{number}.yaml", folder / f"printed{number}.txt"
        (folder / settings).write_text(yaml.safe_dump(config or {"preset": "demo"}))
        command = [sys.executable, *python, *arguments, "--configfile", settings]
        command += [] if "--profile" in arguments else ["--cores", "2"]
        command += ["--snakefile", snakefile or project / "Snakefile"]
        command += ["--workflow-profile", project / "profiles/default"]
        environment = user_environment() | {"PYTHONPATH": str(project / "src")}
        with self._printed.open("wb") as stream:
            self.process = subprocess.Popen(
                command, cwd=folder, env=environment, stdout=stream, stderr=stream, preexec_fn=_as_in_a_terminal
            )

    @property
    def printed(self):
        return self._printed.read_text()

    def finish(self, succeeds=True):
        """Wait for the end, and give all that it printed."""
        try:
            assert (self.process.wait(timeout=_PATIENCE) == 0) is succeeds, self.printed[-6000:]
        finally:
            self.kill()
        return self.printed

    def wait_until(self, condition):
        def met():
            assert self.process.poll() is None, self.printed[-6000:]
            return condition()

        return wait_until(met)

    def kill(self):
        """SIGKILL for Snakemake and its local jobs."""
        if self.process.poll() is None:
            head = psutil.Process(self.process.pid)
            for process in [head, *head.children(recursive=True)]:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()


def wait_until(condition, pause=0.05):
    deadline = time.monotonic() + _PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return found


def snakemake(folder, *arguments, succeeds=True, **options):
    return Running(folder, *arguments, **options).finish(succeeds)


def plan(folder, *arguments, **options):
    """The jobs of a dry run that fails if it touches the network."""
    return jobs_in(snakemake(folder, *arguments, "--dry-run", python=("-c", _OFFLINE), **options))


def jobs_in(output):
    """Each is its `rule`, `output`, `resources`, …"""
    jobs = re.findall(r"(?m)^( *)(?:local)?rule (\w+):\n((?:\1    .*\n)+)", output)  # a group's are indented
    return [{"rule": rule, **dict(re.findall(r"    (\w+): (.*)", fields))} for _, rule, fields in jobs]


def copy_project(target):
    for name in ("src", "workflow", "config", "envs", "profiles"):
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "Snakefile", target)
    return target


def read_metrics(path):
    """F1 by corpus, model, task, split, steps and fold."""
    with path.open(newline="") as stream:
        keys = ("corpus", "model", "task", "split", "steps", "fold")
        return {tuple(row[key] for key in keys): float(row["f1"]) for row in csv.DictReader(stream, delimiter="\t")}


def tiny_config(encoder):
    """The demo's corpora, with models that train in seconds and save a checkpoint at every step."""
    training = {"epochs": 2, "batch_size": 16, "averaging": 0.9}
    table = {"lstm": 8, "channels": 8, "embedding": 8, "training": training}
    return {
        "checkpoint_seconds": 0,
        "encoders": {"minilm": str(encoder)},
        "embeddings": {
            "charlm": {"hidden_size": 16, "block_characters": 20000, "heldout_characters": 1000},
            "words": {"epochs": 60},
        },
        "relations": {
            "corpora": ["demo-chemprot"],
            "models": ["words", "minilm"],
            "bilstm": {"hidden": 8, "training": {**training, "epochs": 4}},
            "finetuned": {"training": training},
            "fast": {"width": 8, "reader": 8, "training": training, "further": training},
        },
        "entities": {"tagger": {"lstm": 8, "training": training | {"batch_size": 2}}},
        "events": {
            "thresholds": [0.5],
            "triggers": {**table, "mlp": 8, "biaffine": 8},
            "arguments": {**table, "element": 16},
            "refine": {"lstm": 8, "cell": 8, "reader": 8, "training": training},
        },
    }
