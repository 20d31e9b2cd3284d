"""The shipped profile, against a real scheduler."""

import subprocess

import pytest
import yaml
from slurm_profile import PROFILE, assert_gpus_for_exactly_the_gpu_rules, filled_profile, rules_of
from workflow_runner import Running, plan, snakemake, tiny_config, wait_until

from bioglean.files import sha256

MODEL = "results/demo/models/demo-chemprot/words/seed1"
WORDS = "results/demo/embeddings/words"


def test_the_profile_names_no_rule_and_no_model():
    profile = yaml.safe_load(PROFILE.read_text())
    assert not {"set-resources", "set-threads", "groups"} & set(profile)
    assert profile["default-resources"] == {"gpu_partition": "gpu"}


@pytest.fixture(scope="module")
def config(tiny_encoder):
    return tiny_config(tiny_encoder)


@pytest.fixture(scope="module")
def folder(slurm, tmp_path_factory, config):
    """A run through SLURM in which one training is cancelled, and `unbroken`, the same training done locally."""
    folder = tmp_path_factory.mktemp("cluster")
    models = ("words", "minilm", "always-positive")
    scores = [f"results/demo/scores/demo-chemprot/{model}/seed1.json" for model in models]
    snakemake(
        folder, *(MODEL.replace("words", model) for model in models), config=config | {"checkpoint_seconds": 3600}
    )
    (folder / MODEL).rename(folder / "unbroken")
    running = Running(folder, *scores, *filled_profile(folder), config=config)
    running.wait_until(lambda: any(folder.glob("results/demo/checkpoints/models/*/words/seed1/*.previous")))
    for file in folder.glob("settings*.yaml"):
        file.write_text("preset: edited while the run goes on")
    subprocess.run(["scancel", next(job["JobId"] for job in slurm(folder) if rules_of(job) == {"train"})], check=True)
    running.finish()
    return folder


def test_a_cancelled_training_goes_on_with_more_memory_and_time_to_the_same_weights(slurm, folder):
    tries = [job for job in slurm(folder) if rules_of(job) == {"train"}]
    assert [(job["JobState"], job["MinMemoryNode"], job["TimeLimit"]) for job in tries] == [
        ("CANCELLED", "3000M", "08:00:00"),
        ("COMPLETED", "6000M", "10:00:00"),  # the profile's limit
    ]
    assert "resuming in epoch" in (folder / "results/demo/logs/models/demo-chemprot/words/seed1.log").read_text()
    assert sha256(folder / MODEL) == sha256(folder / "unbroken")


def test_predictions_share_a_submission_and_smaller_jobs_stay_on_the_login_node(slurm, folder):
    submitted = sorted(rule for job in slurm(folder) for rule in rules_of(job))
    assert submitted == ["cpu_predictions", "gpu_predictions", "train", "train"]  # for six predictions
    assert_gpus_for_exactly_the_gpu_rules(slurm(folder))


@pytest.mark.slow
def test_a_job_that_outlives_snakemake_is_kept_and_still_reruns_after_a_change(slurm, tmp_path, config):
    snakemake(tmp_path, "results/demo/literature/text", config=config)
    running = Running(tmp_path, WORDS, *filled_profile(tmp_path), config=config)
    running.wait_until(lambda: "has been submitted" in running.printed)
    running.kill()
    wait_until(lambda: slurm(tmp_path)[0]["JobState"] not in ("PENDING", "RUNNING", "COMPLETING"), pause=0.5)

    assert [(rules_of(job), job["JobState"]) for job in slurm(tmp_path)] == [({"train_words"}, "COMPLETED")]
    assert_gpus_for_exactly_the_gpu_rules(slurm(tmp_path))
    assert plan(tmp_path, WORDS, config=config) == []
    wider = config | {"embeddings": {"words": {"width": 64}}}
    assert [job["rule"] for job in plan(tmp_path, WORDS, config=wider)] == ["train_words"]
