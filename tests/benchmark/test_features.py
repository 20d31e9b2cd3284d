import os
import sys

import pytest

import bioglean
from bioglean.benchmark.breakdown import Breakdown, operations_a_slot
from bioglean.benchmark.features import Row, as_table, time_features
from bioglean.benchmark.processes import measure
from bioglean.benchmark.samples import write_sample
from bioglean.document import Document, Entity
from bioglean.errors import BiogleanError
from bioglean.formats.registry import INPUTS
from bioglean.paths import EXAMPLES

TEXTS = ['"α" <b> & {x}, at 5% blocks AKT.', "So does\nAKT."]
HOLDER = "import time; held = b'x' * 200 * 2**20; print(flush=True); time.sleep(1)"
TWO_HOLDERS = f"""
import subprocess, sys
for each in [subprocess.Popen([sys.executable, "-c", {HOLDER!r} + "; time.sleep(1)"]) for _ in range(2)]:
    each.wait()
"""


@pytest.mark.parametrize("name", INPUTS)
def test_every_reader_has_a_sample_that_holds_the_texts(name, tmp_path):
    documents = [
        Document(f"d{at}", text, (Entity("T1", "GENE", len(text) - 4, len(text) - 1, "AKT"),))
        for at, text in enumerate(TEXTS)
    ]
    write_sample(documents, name, tmp_path / name)
    for found, text in zip(bioglean.read(tmp_path / name, name), TEXTS, strict=True):
        assert " ".join(text.split()).replace("<b> ", "") in " ".join(found.text.split()).replace("<b> ", "")


@pytest.mark.slow
def test_the_memory_is_that_of_all_the_processes():
    assert measure("holding", [sys.executable, "-c", TWO_HOLDERS], os.environ).megabytes >= 400


def test_a_row_that_fails_says_why_and_costs_no_other(tmp_path, caplog):
    (other := tmp_path / "bioglean").write_text("#!/bin/sh\necho no such option >&2; exit 2")
    other.chmod(0o755)
    rows = time_features(EXAMPLES, None, 1, other, ["other*abstracts", "read the input, python, abs"])
    assert [(row.way, row.documents, row.seconds is None) for row in rows] == [
        ("the other bioglean", 3, True),
        ("Python", 3, False),
    ]
    assert "no such option" in caplog.text
    with pytest.raises(BiogleanError, match="no row's label has 'full texts'"):
        time_features(EXAMPLES, None, 1, only=["full texts"])


def test_the_table_has_rates_and_ratios():
    laps = [
        ("everything", "command", 2),
        ("everything", "the other bioglean", 5),
        ("everything on one core", "command", 3),
        ("linking", "command", 1),
    ]
    lines = as_table(
        [Row(feature, way, "abstracts", 100, seconds, 7) for feature, way, seconds in laps], 2
    ).splitlines()
    assert lines[4].split() == ["2.000", "50.0", "7", "everything,", "command"]
    assert lines[-3:] == [
        "2 cores against one: 1.50 times the speed",
        "against the other bioglean: 2.50 times the speed",
        "--find entities against the other bioglean: 5.00 times the speed",
    ]


def test_a_breakdown_has_the_rest_the_share_outside_the_networks_and_the_share_of_the_peak():
    spent = Breakdown({"tagging": 2, "relations": 5}, {"tagging": 1, "relations": 3}, {"relations": 2}, peak=800e9)
    spent.operations["relations"] = 400e9
    assert [" ".join(line.split()) for line in spent.lines(10)][2:] == [
        "5.000 50% 3.000 relations",
        "3.000 30% 0.000 start-up, reading and writing",
        "outside the networks: 60% of the time",
        "the encoder of relations: 200 billion 8-bit operations a second, 25% of the peak of 800",
    ]
    assert operations_a_slot({"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": 12}) == 42_467_328


@pytest.mark.slow
def test_the_run_on_one_core_times_each_step_and_its_networks():
    (row,) = time_features(None, None, 1, only=["one core"])
    spent = row.breakdown
    assert set(spent.steps) == {"tagging", "linking", "relations", "concepts", "events"}
    assert 0 < spent.encoders["relations"] < spent.networks["relations"] < spent.steps["relations"] < row.seconds
    assert 0 < spent.operations["relations"] / spent.encoders["relations"] < spent.peak
