import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from snakemake.cli import get_argument_parser

import bioglean
from bioglean.cli import app, snakemake_command
from bioglean.errors import InputError

A2 = "T3\tBinding 4 9\tbinds\nE1\tBinding:T3 Theme:T1 Theme2:T2\n"
FILES = {
    "events/d.txt": "p53 binds MDM2.",
    "events/d.a1": "T1\tProtein 0 3\tp53\nT2\tProtein 10 14\tMDM2\n",
    "events/d.a2": A2,
    "answers/d.a2": A2.replace("9\tbinds", "8\tbind"),
    "chemprot/x_abstracts.tsv": "7\tα title.\tNO blocks AKT.\n",
    "chemprot/x_entities.tsv": "7\tT1\tCHEMICAL\t9\t11\tNO\n7\tT2\tGENE-Y\t19\t22\tAKT\n",
    "chemprot/x_gold_standard.tsv": "7\tCPR:4\tArg1:T1\tArg2:T2\n",
    "answers.tsv": "7\tCPR:4\tArg1:T1\tArg2:T2\n7\tCPR:3\tArg1:T1\tArg2:T2\n",
    "test.tsv": "index\tsentence\tlabel\n0\t@GENE$ in @DISEASE$\t1\n",
    "note.v2.txt": "Plain text.",
}


@pytest.fixture
def command(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")

    def command(line, python=()):
        program = [sys.executable, *python, "-c", "from bioglean.cli import main; main()"]
        return subprocess.run([*program, *line.split()], cwd=tmp_path, capture_output=True, encoding="utf-8")

    return command


def test_help_imports_nothing_heavy(command):
    result = command("--help", python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "evaluate" in result.stdout
    assert imported & {"typer", "torch", "flair", "snakemake"} == {"typer"}


def test_a_double_dash_reaches_snakemake(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["bioglean", "run", "--quiet", "rules", "--preset", "cpu", "--", "recommended"])
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(command[-4:]))
    with pytest.raises(SystemExit) as stop:
        app()
    assert stop.value.code == ["--quiet", "rules", "--", "recommended"]


def test_relations_are_scored_as_json_and_as_a_table(command):
    found = json.loads(command("evaluate chemprot answers.tsv --json").stdout)
    assert [found[key] for key in ("precision", "recall", "gold", "predicted")] == [50, 100, 1, 2]
    assert {kind: figures["f1"] for kind, figures in found["by_type"].items()} == {"CPR:3": 0, "CPR:4": 100}
    total = command("evaluate chemprot answers.tsv").stdout.splitlines()[-1]
    assert total.split() == ["total", "1", "2", "50.00", "100.00", "66.67"]


@pytest.mark.parametrize(("match", "f1"), [("approximate", 100), ("strict", 0)])
def test_a_folder_of_a2_files_is_scored(command, match, f1):
    assert json.loads(command(f"evaluate events answers --match {match} --json").stdout)["f1"] == f1


@pytest.mark.parametrize("gold", ["events", "chemprot", "test.tsv"])
def test_converted_gold_scores_100(command, gold):
    command(f"convert {gold} --to jsonl --out d.jsonl")
    command("convert d.jsonl --to standoff --out copy")
    for predicted in ("d.jsonl", "copy"):
        assert json.loads(command(f"evaluate {gold} {predicted} --json").stdout)["f1"] == 100


def test_convert_prints_every_input(command):
    lines = command("convert note.v2.txt chemprot note.v2.txt --to jsonl").stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["note.v2", "7", "note.v2"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate chemprot nowhere.tsv", "nowhere.tsv: there is no such file or folder"),
        ("evaluate note.v2.txt answers.tsv", "note.v2.txt: there are no relations or events"),
        ("evaluate chemprot answers.tsv --task 2", "chemprot: task 2 scores events"),
        ("evaluate chemprot answers", "answers/d.a2: the gold has no document d"),
        ("evaluate events answers.tsv", "answers.tsv: this has only relations, but the gold has events"),
        ("evaluate test.tsv answers.tsv", "answers.tsv: no document has an id of the gold: here is 7"),
        ("evaluate events submission.tar.gz", "submission.tar.gz: unpack this archive"),
        ("convert answers.tsv --to jsonl", "answers.tsv: not a GAD table"),
        ("convert chemprot --to standoff", "standoff is a folder of files"),
        ("convert chemprot --to standoff --out events", "events: this exists already"),
        ("convert chemprot --to jsonl --out test.tsv/x", "test.tsv: File exists"),
    ],
)
def test_an_error_is_one_line(command, line, message):
    result = command(line)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
    assert result.stderr.startswith(f"error: {message}")


@pytest.mark.parametrize(
    ("arguments", "configs"),
    [([], []), (["--configfile", "my file.yaml"], ["my file.yaml"]), (["--configfile=a.yaml"], ["a.yaml"])],
)
def test_run_lays_the_users_config_over_the_presets(arguments, configs):
    parsed = get_argument_parser().parse_args(snakemake_command("cpu", ["recommended", *arguments, "-n"])[3:])
    assert [Path(path).name for path in parsed.configfile] == ["cpu.yaml", *configs]
    assert (parsed.targets, parsed.dryrun) == (["recommended"], True)


@pytest.mark.parametrize(
    ("arguments", "cores"), [([], os.cpu_count()), (["-c7"], 7), (["--jobs=3"], None), (["--profile", "slurm"], None)]
)
def test_run_uses_every_core_unless_told_how_to_run(arguments, cores, monkeypatch):
    monkeypatch.setattr("snakemake.cli.available_cpu_count", os.cpu_count)
    assert get_argument_parser().parse_args(snakemake_command(None, arguments)[3:]).cores == cores


def test_run_starts_the_workflow_in_the_current_folder(command):
    result = command("run results/cpu/statistics/gad.json --preset cpu --dry-run --cores 1")
    assert "output: results/cpu/downloads/gad" in result.stdout + result.stderr


def test_load_refuses_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(InputError, match="not a model folder"):
        bioglean.load(tmp_path)
