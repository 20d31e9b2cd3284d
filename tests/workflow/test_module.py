"""The workflow inside another."""

import re
import shutil
import subprocess

import yaml
from workflow_runner import ROOT, plan, read_metrics, snakemake


def test_the_docs_snakefile_runs_under_its_prefix(tmp_path):
    text = re.search(r"```snakemake\n(.*?)```", (ROOT / "docs/workflow.md").read_text(), re.DOTALL)[1]
    (tmp_path / "Snakefile").write_text(text)
    relations = {"corpora": ["demo-chemprot"], "models": ["always-positive"], "timing": []}
    config = {"bioglean": {"relations": relations, "events": {"corpora": []}}}
    targets = ["all", "mining/results/demo/embeddings/words"]
    snakemake(tmp_path, *targets, config=config, snakefile="Snakefile")
    f1 = read_metrics(tmp_path / "mining/results/demo/metrics.tsv")
    assert {key[:4] for key in f1} == {("demo-chemprot", "always-positive", "relations", s) for s in ("dev", "test")}
    assert (tmp_path / "mining/results/demo/embeddings/words/words.json").exists()
    assert not (tmp_path / "results").exists()

    jobs = plan(tmp_path, config={"bioglean": {}}, snakefile="Snakefile")
    assert {"bioglean_train_diffusion", "bioglean_predict_entities"} <= {job["rule"] for job in jobs}
    paths = [path for job in jobs for key in ("input", "output", "log") for path in job.get(key, "").split()]
    assert all(path.startswith("mining/results/demo/") for path in paths)


def test_as_the_catalogue_deploys_it_from_a_git_tag(tmp_path):
    repository, folder = tmp_path / "repository", tmp_path / "deployed"
    for name in ("workflow", "config", "envs"):
        shutil.copytree(ROOT / name, repository / name)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All"], ["tag", "v1"], ["rm", "-r", "."]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    folder.mkdir()
    source = f'gitfile("{repository}", path="workflow/Snakefile", tag="v1")'
    lines = ["module bioglean:", f"    snakefile: {source}", "    config: config", "use rule * from bioglean"]
    (folder / "Snakefile").write_text("\n".join(lines) + "\n")

    flags = yaml.safe_load((ROOT / ".snakemake-workflow-catalog.yml").read_text())["usage"]["mandatory-flags"]["flags"]
    snakemake(folder, "results/demo/corpora/demo-gad", *flags.split(), snakefile="Snakefile")
    deployed, direct = plan(folder, snakefile="Snakefile"), plan(folder)
    assert (
        {job.get("output") for job in deployed} == {job.get("output") for job in direct} > {"results/demo/report.html"}
    )
    assert "results/demo/corpora/demo-gad" not in {job.get("output") for job in direct}
