"""Running the workflow in a folder of its own, as a user with no mirror would."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
_OFFLINE = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(99))
from snakemake.cli import main
main()
"""


def snakemake(folder, *arguments, config=None, succeeds=True, start=("-m", "snakemake")):
    """Run Snakemake with the default profile, and give all that it printed."""
    (folder / "settings.yaml").write_text(yaml.safe_dump(config or {"preset": "demo"}))
    command = [sys.executable, *start, *arguments, "--cores", "2", "--configfile", "settings.yaml"]
    command += ["--snakefile", ROOT / "Snakefile", "--workflow-profile", ROOT / "profiles/default"]
    environment = {name: value for name, value in os.environ.items() if name != "BIOGLEAN_MIRROR"}
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = done.stdout.decode()
    assert (done.returncode == 0) is succeeds, output[-6000:]
    return output


def plan(folder, *arguments, config=None):
    """The jobs of a dry run that fails if it touches the network. Each is its `rule`, `output`, `resources`, …"""
    output = snakemake(folder, *arguments, "--dry-run", config=config, start=("-c", _OFFLINE))
    jobs = re.findall(r"^(?:local)?rule (\w+):\n((?:    .*\n)+)", output, re.MULTILINE)
    return [{"rule": rule, **dict(re.findall(r"    (\w+): (.*)", fields))} for rule, fields in jobs]


def read_metrics(path):
    """F1 by corpus, model, task, split, steps and fold."""
    with path.open(newline="") as stream:
        keys = ("corpus", "model", "task", "split", "steps", "fold")
        return {tuple(row[key] for key in keys): float(row["f1"]) for row in csv.DictReader(stream, delimiter="\t")}
