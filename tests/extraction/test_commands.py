import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest

from bioglean.cli import main
from bioglean.extraction.names import model_names
from bioglean.neural.manifest import write_manifest

GOOD = "7|t|NO blocks AKT.\n7\t0\t2\tNO\tChemical\tD009569\n7\t10\t13\tAKT\tGene\t207\n\n"
BAD = GOOD.replace("10\t13", "9\t12")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys, caplog):
    """Run bioglean in this process, beside a model that calls every pair CPR:4. Gives status, output and messages."""
    schema = {"labels": ["CPR:4"], "types": [["CHEMICAL", "GENE"]], "answer": "CPR:4"}
    write_manifest(tmp_path / "m", "relations", method="always-positive", threshold=None, settings={}, **schema)
    for name, content in {
        "good.txt": GOOD,
        "mixed.txt": GOOD + BAD + GOOD,
        "bad.txt": BAD,
        "bare.txt": "Text.",
    }.items():
        (tmp_path / name).write_text(content)
    monkeypatch.chdir(tmp_path)
    caplog.set_level("INFO", "bioglean")  # and so undo, afterwards, the level that `main` sets

    def command(line):
        monkeypatch.setattr(sys, "argv", ["bioglean", *line.split()])
        monkeypatch.setattr(caplog.handler, "filters", [])
        caplog.clear()
        with pytest.raises(SystemExit) as stop:
            main()
        out, error = capsys.readouterr()
        return stop.value.code, out, [*caplog.messages, *error.splitlines()]

    return command


def rows(table):
    return list(csv.DictReader(table.splitlines(), delimiter="\t"))


def test_the_default_is_an_evidence_table_on_standard_output(command):
    status, out, messages = command("extract good.txt --model m")
    assert (status, messages) == (0, ["m read Chemical as CHEMICAL, Gene as GENE", "found 1 relation in 1 document"])
    columns = ("document", "head", "label", "tail", "tail_type", "tail_ids", "model")
    assert [[row[c] for c in columns] for row in rows(out)] == [
        ["7", "NO", "inhibits or downregulates", "AKT", "Gene", "207", "m"]
    ]


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_standard_output_may_be_named(command, name):
    assert command(f"extract good.txt --model m --to chemprot --out {name}")[1] == "7\tCPR:4\tArg1:T1\tArg2:T2\n"


def test_a_bad_document_is_listed_and_shows_in_the_status(command):
    status, _, messages = command("extract mixed.txt --model m --out found.jsonl")
    assert status == 3
    assert messages[0] == "skipped mixed.txt:7: a mention in 7: offsets 9-12 give ' AK', not 'AKT'"
    assert messages[-2:] == ["found 2 relations in 2 documents", "1 skipped, as listed above; the rest is written"]
    assert [len(json.loads(line)["relations"]) for line in Path("found.jsonl").read_text().splitlines()] == [1, 1]


def test_convert_stops_at_a_bad_document_unless_told_to_skip(command):
    assert (command("convert mixed.txt --to jsonl --out all.jsonl")[0], Path("all.jsonl").exists()) == (1, False)
    status, out, _ = command("convert mixed.txt --to jsonl --skip-bad")
    assert (status, len(out.splitlines())) == (3, 2)


def test_stored_findings_make_the_same_table_later(command):
    command("extract good.txt --model m --out found.jsonl")
    assert command("convert found.jsonl --to tsv")[1] == command("extract good.txt --model m")[1]
    Path("unsure.jsonl").write_text(Path("found.jsonl").read_text().replace('"score": 1.0', '"score": 0.5'))
    assert [len(rows(command(f"convert unsure.jsonl --to tsv --min-score {s}")[1])) for s in (0.5, 0.6)] == [1, 0]


def test_an_unusual_type_can_be_mapped(command):
    Path("own.txt").write_text(GOOD.replace("Chemical", "Ligand"))
    status, _, messages = command("extract own.txt --model m --tag never")
    assert (status, messages[-1]) == (0, "found no relations in 1 document")
    assert not any("to look for" in message for message in messages)
    assert rows(command("extract own.txt --model m --type Ligand=CHEMICAL")[1])[0]["head_type"] == "Ligand"


def test_a_sentence_with_200_mentions_gives_all_its_pairs(command):
    mentions = "".join(f"7\t{3 * n}\t{3 * n + 2}\tXY\t{'Gene' if n % 2 else 'Chemical'}\t-\n" for n in range(200))
    Path("dense.txt").write_text(f"7|t|{'XY ' * 200}\n{mentions}")
    pairs = command("extract dense.txt --model m --to chemprot")[1].splitlines()
    assert len(set(pairs)) == 100 * 100


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("good.txt nowhere.txt --out f.tsv", "nowhere.txt: there is no such file or folder"),
        ("bare.txt --tag never --out f.tsv", "the input has no entities"),
        ("bad.txt --out f.tsv", "1 skipped and no document read"),
        ("good.txt --out m/../good.txt", "m/../good.txt: this is among the inputs"),
        (". --out good.txt", "good.txt: this is among the inputs"),
        ("good.txt --to jsonl --out m/model.json", "m/model.json: this is among the inputs"),
        ("good.txt --out f.xlsx", "f.xlsx: the name does not say which format"),
        ("good.txt --to brat --out m", "m: this exists already"),
        ("good.txt --type Gene=ENZYME --out f.tsv", "no model has the entity type ENZYME: m knows CHEMICAL, GENE"),
    ],
)
def test_a_failure_leaves_every_file_as_it_was(command, tmp_path, line, message):
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    status, _, messages = command(f"extract --model m {line}")
    assert (status, messages[-1][: len(message) + 7]) == (1, f"error: {message}")
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


def test_models_are_named_briefly_but_never_alike():
    assert list(model_names([Path("/r/models/chemprot/fast/seed1"), Path("/x/mine")])) == [
        "chemprot/fast/seed1",
        "mine",
    ]
    assert list(model_names([Path("a/mine"), Path("b/mine")])) == ["a/mine", "b/mine"]


def test_a_pipe_is_converted_without_a_heavy_import():
    program = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "import bioglean.extraction.pipeline, bioglean.cli as c; c.main()",
    ]
    result = subprocess.run([*program, "convert", "-", "--to", "jsonl"], input=GOOD, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert json.loads(result.stdout)["entities"][1]["refs"] == ["207"]
    assert imported & {"typer", "torch", "numpy", "pandas", "lxml", "snakemake"} == {"typer"}
