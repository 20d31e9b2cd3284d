"""The SLURM profile, filled in as the docs say, and what the scheduler must have recorded."""

import re

from workflow_runner import GPU_RULES, ROOT, WITHOUT_GPU

PROFILE = ROOT / "profiles/slurm/config.yaml"


def filled_profile(folder):
    """Write the profile with a GPU model and a time limit, and give Snakemake's arguments for it."""
    text = re.sub(r"# (gpu_type|max_minutes)(?=: )", r"\1", PROFILE.read_text())
    (folder / "cluster").mkdir(exist_ok=True)
    (folder / "cluster/config.yaml").write_text(text.replace("max_minutes: 1440", "max_minutes: 600"))
    impatient = ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]
    return ["--profile", "cluster", *impatient]


def rules_of(record):
    """The rule of a submission, or its group."""
    return {re.match(r"rule_([cg]pu_predictions|\w+?(?=_wildcards_|$))", record["Comment"])[1]}


def assert_gpus_for_exactly_the_gpu_rules(records):
    for record in records:
        neural = rules_of(record) <= GPU_RULES | {"gpu_predictions", "train_grid_point"}
        neural &= not any(model in record["Comment"] for model in WITHOUT_GPU)
        asked = (record["Partition"], record.get("TresPerJob"))
        assert asked == (("gpu", "gres:gpu:a100:1") if neural else ("cpu", None)), record
