"""The demo preset as it ships, with the real MiniLM."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from workflow_runner import plan, read_metrics, snakemake

import bioglean
from bioglean.corpora.registry import CORPORA


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    snakemake(folder)
    return folder


@pytest.fixture(scope="module")
def results(folder):
    return folder / "results/demo"


@pytest.fixture(scope="module")
def f1(results):
    return read_metrics(results / "metrics.tsv")


def test_both_methods_learn(f1):
    floor, ours = (
        f1["demo-chemprot", m, "relations", "test", "", ""] for m in ("always-positive", "words+context+cse")
    )
    assert ours > floor + 30
    assert f1["demo-ge11", "diffusion", "triggers", "dev", "3", ""] > 80
    assert f1["demo-ge11", "diffusion", "events", "dev", "3", ""] > 65


def test_the_report_says_that_its_scores_are_no_benchmark(results, f1):
    page = (results / "report.html").read_text()
    assert "no benchmark" in page
    assert f"{f1['demo-ge11', 'diffusion', 'events', 'dev', '3', '']:.2f}" in page


def test_running_again_does_nothing(folder):
    assert "Nothing to be done" in snakemake(folder)


def test_another_number_of_steps_retrains_nothing(folder):
    jobs = Counter(job["rule"] for job in plan(folder, config={"events": {"steps": [1, 2, 3]}}))
    assert jobs == {"predict_events": 2, "score_events": 2, "metrics": 1, "report_page": 1, "default": 1}


def test_a_classifier_setting_reruns_no_pretraining_caching_or_events(folder):
    rules = {job["rule"] for job in plan(folder, config={"relations": {"bilstm": {"hidden": 8}}})}
    assert {rule for rule in rules if "relations" not in rule} == {"metrics", "report_page", "default"}
    assert "train_relations" in rules


def test_turning_events_off_reruns_only_the_report(folder):
    assert {job["rule"] for job in plan(folder, config={"events": {"corpora": []}})} == {
        "metrics",
        "report_page",
        "default",
    }


def test_evaluate_gives_the_a2_files_the_reported_score(results, f1):
    gold, a2 = CORPORA["demo-ge11"].demo / "devel", results / "predictions/demo-ge11/diffusion/seed1/dev-steps3/a2"
    printed = subprocess.check_output([Path(sys.executable).with_name("bioglean"), "evaluate", gold, a2, "--json"])
    assert json.loads(printed)["f1"] == pytest.approx(f1["demo-ge11", "diffusion", "events", "dev", "3", ""], abs=0.01)


def test_a_stored_model_predicts_without_the_cache_what_the_workflow_did_with_it(results):
    def found(documents):
        return {(d.id, r.type, r.head, r.tail) for d in documents for r in d.relations}

    model = bioglean.load(results / "models/demo-chemprot/words+context+cse/seed1")
    fresh = found(model.extract(bioglean.read(CORPORA["demo-chemprot"].demo / "chemprot_test_gs")))
    assert fresh
    assert fresh == found(bioglean.read(results / "predictions/demo-chemprot/words+context+cse/seed1/test.jsonl"))


def test_snakemakes_own_report_holds_ours(folder):
    snakemake(folder, "--report", "workflow.html")
    page = (folder / "workflow.html").read_text()
    assert "report.html" in page
    assert "metrics.tsv" in page
