"""The event models of several corpora, through the workflow at toy size."""

import pytest
from workflow_runner import read_metrics, snakemake, tiny_config

import bioglean
from bioglean.models.events.common import COMMON


@pytest.mark.slow
def test_they_are_trained_scored_and_reported(tmp_path, tiny_encoder):
    config = tiny_config(tiny_encoder) | {"checkpoint_seconds": 3600, "relations": {"corpora": []}}
    config["entities"] = {"corpora": []}  # test_ready_target.py scores from bare text
    small = config["events"]["refine"] | {"training": {"epochs": 1}}
    joint = small | {"corpora": ["demo-ge11"], "scored": ["demo-ge11"]}
    further = {"from_joint": ["demo-ge11"], "further": {"training": {"epochs": 1}}}
    config["events"] = {"models": ["refine"], "refine": small | {"joint": joint, **further}}
    snakemake(tmp_path, "results/demo/report.html", "results/demo/metrics.tsv", config=config)
    results = tmp_path / "results/demo"
    assert {key[1:5] for key in read_metrics(results / "metrics.tsv")} > {
        (f"refine{kind}", "events", "dev", "") for kind in ("", "-joint", "-from-joint")
    }
    assert "Do other corpora help?" in (results / "report.html").read_text()
    models = ("joint/refine-joint", "demo-ge11/refine-from-joint")
    assert [bioglean.load(results / f"models/{model}/seed1").style for model in models] == [COMMON, "demo-ge11"]
