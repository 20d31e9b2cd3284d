"""The SLURM profile, filled in as the docs say, and what the scheduler must have recorded."""

import re

from workflow_runner import GPU_RULES, ROOT

PROFILE = ROOT / "profiles/slurm/config.yaml"


def filled_profile(folder):
    """Write the profile with a GPU model and a time limit, and give Snakemake's arguments for it."""
    text = re.sub(r"# (gpu_model|max_minutes)(?=: )", r"\1", PROFILE.read_text())
    (folder / "cluster").mkdir(exist_ok=True)
    (folder / "cluster/config.yaml").write_text(text.replace("max_minutes: 1440", "max_minutes: 600"))
    impatient = ["--slurm-init-seconds-before-status-checks", "1", "--seconds-between-status-checks", "1"]
    return ["--profile", "cluster", *impatient]


def rules_of(record):
    """The rules of a submission. The name of a group is its own, and then its rules'."""
    name = record["Comment"].removeprefix("rule_").partition("_wildcards_")[0]
    grouped = re.findall("predict_(?:events|relations(?:_with_tune)?)(?!_from_text)", name)
    return set(grouped or [name])


def assert_gpus_for_exactly_the_gpu_rules(records):
    for record in records:
        asked = (record["Partition"], record.get("TresPerJob"))
        assert asked == (("gpu", "gres:gpu:a100:1") if rules_of(record) <= GPU_RULES else ("cpu", None)), record
