"""`grid_search` at toy size, through a real scheduler."""

import pytest
from slurm_profile import assert_gpus_for_exactly_the_gpu_rules, filled_profile, rules_of
from workflow_runner import snakemake, tiny_config


@pytest.mark.slow
def test_each_point_is_a_gpu_job_whose_score_is_ranked_and_whose_weights_go(slurm, tmp_path, tiny_encoder):
    config = tiny_config(tiny_encoder) | {"checkpoint_seconds": 3600}
    fixed = {"encoder_learning_rate": [1e-4], "batch_size": [32], "warmup_steps": [0]}
    config["events"]["grid"] = {**fixed, "learning_rate": [1e-5, 0.02]}
    snakemake(tmp_path, "grid_search", *filled_profile(tmp_path), config=config)

    assert [(rules_of(job), job["JobState"]) for job in slurm(tmp_path)] == [({"train_grid_point"}, "COMPLETED")] * 4
    assert_gpus_for_exactly_the_gpu_rules(slurm(tmp_path))
    rows = [line.split("\t") for line in (tmp_path / "results/demo/grid/demo-ge11.tsv").read_text().splitlines()[1:]]
    assert sorted(row[:4] for row in rows) == [
        [table, "0.0001", rate, "32"] for table in ("argument-table", "trigger-table") for rate in ("0.02", "1e-05")
    ]
    assert all(float(best[-1]) >= float(other[-1]) for best, other in (rows[:2], rows[2:]))
    assert not list((tmp_path / "results/demo/grid").rglob("*.safetensors"))
