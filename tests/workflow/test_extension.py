"""A model, a corpus and a format, each added to a copy of the package by one file and one line."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from workflow_runner import copy_project, read_metrics, snakemake, user_environment

#: For each folder: its new file, the line that opens its registry, and the line to add.
ADDED = {
    "models": ("model.py", "_SPECS = (", '"toy:ToySpec",'),
    "corpora": ("corpus.py", "_CORPORA = (", '"toy:TOY",'),
    "formats": ("format.py", "FORMATS = (", 'Format("triple", ".toy:read_triples", suffixes=(".triple",)),'),
}
TRIPLES = {
    "learn": "ab blocks g1 down\ncd blocks g2 down\nab lifts g2 up\ncd lifts g1 up\nab skips g1\nab cuts g3 down\n",
    "choose": "ef blocks g1 down\nef skips g2\n",
    "check": "ef lifts g3 up\ncd cuts g3 down\ncd skips g3\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("extended"))
    for name, (file, opening, line) in ADDED.items():
        shutil.copy(Path(__file__).parent / "toys" / file, folder / "src/bioglean" / name / "toy.py")
        registry = folder / "src/bioglean" / name / "registry.py"
        registry.write_text(registry.read_text().replace(f"\n{opening}\n", f"\n{opening}\n    {line}\n"))
    (folder / "triples").mkdir()
    for name, text in TRIPLES.items():
        (folder / f"triples/{name}.triple").write_text(text)
    config = {"relations": {"corpora": ["triples"], "models": ["verbs"], "least": 2}, "events": {"corpora": []}}
    printed = snakemake(folder, "results/demo/report.html", "results/demo/metrics.tsv", config=config, project=folder)
    assert "mem_mb=123" in printed
    return folder


def test_the_workflow_trains_scores_and_reports_the_model_with_its_setting(folder):
    assert read_metrics(folder / "results/demo/metrics.tsv") == {
        ("triples", "verbs", "relations", "dev", "", ""): 100,
        ("triples", "verbs", "relations", "test", "", ""): 66.67,  # training shows `cuts` only once
    }
    page = (folder / "results/demo/report.html").read_text()
    assert all(words in page for words in ("Relations: triples", ">verbs<", "66.67", "least: 2"))


def test_the_command_reads_the_format_and_loads_the_model(folder):
    command = [sys.executable, "-m", "bioglean", "extract", "triples/check.triple"]
    command += ["--model", "results/demo/models/triples/verbs/seed1"]
    environment = user_environment() | {"PYTHONPATH": str(folder / "src")}
    _, *rows = subprocess.check_output(command, cwd=folder, env=environment, text=True).splitlines()
    assert [{"check1", "ef", "up", "g3", "triples/verbs/seed1"} <= set(row.split("\t")) for row in rows] == [True]
