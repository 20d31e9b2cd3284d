"""Rebuilding the ready model: planned at full size, and run at toy size."""

import subprocess
import sys
from dataclasses import replace

import pytest
import yaml
from workflow_runner import ROOT, jobs_in, read_metrics, snakemake, user_environment

import bioglean
from bioglean.corpora.prepare import prepare_corpus
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.splits import DOCUMENTS, SPLITS, load_split
from bioglean.files import write_json
from bioglean.formats.chemprot import TYPE_OF_SUBTYPE
from bioglean.neural.manifest import read_manifest

#: For each part, its teacher and its student.
PARTS = {
    "tagger": ("joint/tagger", "joint/tagger-student"),
    "model": ("chemprot/fast-drugprot-with-dev", "chemprot/fast-student"),
    "events": ("joint/refine-joint", "joint/refine-student"),
}
TOY = """
checkpoint_seconds: 3600
relations:
  corpora: [chemprot]
  models: [fast-drugprot-with-dev]
  timing: []
  fast:
    width: 8
    reader: 8
    with_drugprot: true
    drugprot: {first: &short {training: &once {epochs: 1, batch_size: 32}}, second: *short}
    student: &student {layers: 1, inner: 32, characters: 5000, training: *once}
concepts: {sentences: chemprot}
entities:
  corpora: [chemprot, demo-biored]
  student: {units: 8, lstm: 8, characters: 5000, training: *once}
events:
  models: [refine-joint]
  refine:
    joint: {corpora: [demo-ge11], scored: [demo-ge11], lstm: 8, cell: 8, reader: 8, training: *once}
    student: *student
"""


def test_the_documented_command_plans_every_training(tmp_path):
    card = (ROOT / "src/bioglean/ready/README.md").read_text(encoding="utf-8")
    (command,) = [line.split() for line in card.splitlines() if line.startswith("bioglean run ready ")]
    (tmp_path / "config").symlink_to(ROOT / "config")
    environment = user_environment() | {"PYTHONPATH": str(ROOT / "src")}
    command = [sys.executable, "-m", *command, "--dry-run"]
    jobs = jobs_in(subprocess.check_output(command, cwd=tmp_path, env=environment, text=True))
    trained = ["joint/linker", "joint/concepts", "chemprot/fast-drugprot", *(m for ms in PARTS.values() for m in ms)]
    assert sorted(job["output"] for job in jobs if job["rule"] == "train") == sorted(
        f"results/cpu/models/{model}/seed1" for model in trained
    )
    inputs = {job["rule"]: job.get("input", "") for job in jobs}
    assert [path.split("/")[-2] for path in inputs["pack_ready"].split(", ")] == [
        *("tagger-student", "fast-student", "linker", "concepts", "refine-student")
    ]
    for corpus in ("chemprot", "biored", "bc5cdr", "ncbi_disease", "nlm_gene", "ge11", "pc13"):
        assert f"evaluation/{corpus}.json" in inputs["merge_literature"]


def write_stand_ins(corpora):
    """The ready model is of ChemProt and DrugProt. The demo's abstracts take the place of both, ready prepared."""
    prepare_corpus("demo-chemprot", CORPORA["demo-chemprot"].demo, corpora / "chemprot")
    subtypes = {kind: subtype for subtype, kind in TYPE_OF_SUBTYPE.items()}
    documents = [
        replace(document, relations=tuple(replace(each, type=subtypes[each.type]) for each in document.relations))
        for document in load_split(corpora / "chemprot", "train")[:16]
    ]
    ids = [document.id for document in documents]
    bioglean.write(documents, corpora / "drugprot" / DOCUMENTS)
    write_json(corpora / "drugprot" / SPLITS, {"train": ids[1:], "dev": ids[:1]})


@pytest.mark.slow
def test_both_bundles_are_built_and_each_student_is_scored_beside_its_teacher(tmp_path):
    """The encoder is the real MiniLM, since a packed model loads its vocabulary by name."""
    results = tmp_path / "results/demo"
    write_stand_ins(results / "corpora")
    targets = ("ready", "ready_large", "results/demo/report.html", "results/demo/metrics.tsv")
    snakemake(tmp_path, *targets, config=yaml.safe_load(TOY))

    for at, bundle in enumerate(("ready_large", "ready")):
        for part, models in PARTS.items():
            packed, trained = results / bundle / part, results / "models" / models[at] / "seed1"
            assert read_manifest(packed)["provenance"] == read_manifest(trained)["provenance"]
        (found,) = bioglean.load(results / bundle).extract("Aspirin inhibits COX-1.")
        assert {entity.model for entity in found.entities} == {bundle}
    f1 = read_metrics(results / "metrics.tsv")
    for models in PARTS.values():
        teacher, student = ({(key[0], *key[2:]) for key in f1 if key[1] == m.split("/")[1]} for m in models)
        assert teacher == student != set()
    assert ("demo-ge11", "refine-student", "end-to-end", "dev", "", "") in f1
    page = (results / "report.html").read_text()
    assert page.count("students against teachers") == 3
    assert all(words in page for words in ("the student of fast-drugprot-with-dev", "Events from bare text"))
