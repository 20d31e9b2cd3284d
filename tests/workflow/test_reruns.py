"""For each change, the exact jobs that rerun.

The finished run is made of empty outputs that Snakemake has recorded with --touch, so no model is trained.
"""

import os
from copy import deepcopy
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import yaml
from workflow_runner import ROOT, copy_project, plan, snakemake

from bioglean.jobs.config import load_config

CONFIG = {
    "encoders": {"minilm": "encoder"},
    "literature": {"files": {"paths": ["own.txt"]}},
    "embeddings": {"glove": {"source": "glove.txt"}},
    "relations": {"models": ["always-positive", "glove", "words+cse", "minilm", "fast"], "folds": 1},
    "report": {"examples": 3, "seed": 0},
}
OWN_FILES = ("own.txt", "glove.txt", "encoder/model.safetensors")
REPORT = {"metrics.tsv", "report.html"}
TIMING = {"timing/demo-chemprot.json"}


def relation_jobs(model, corpus="*", run="seed1*"):
    """Training, predicting and scoring."""
    corpora = ["demo-chemprot", "demo-gad"] if corpus == "*" else [corpus]
    return {f"{stage}/{name}/{model}/{run}" for stage in ("models", "predictions", "scores") for name in corpora}


def event_jobs(model):
    return {f"{stage}/demo-ge11/{model}/*" for stage in ("models", "predictions", "scores")} | {"timing/demo-ge11.json"}


CONCEPTS = {"*/concepts/*"}
LINKING = {"linked/*", "scores/*/linker/*", "*/concepts/*/end-to-end*"}
LINKER = {"models/joint/linker/*", *LINKING}
TAGGER = {"*/tagger/*", "tagged/*", "*/end-to-end*", *LINKING}
ON_THE_ENCODER = relation_jobs("minilm") | relation_jobs("fast") | event_jobs("*") | CONCEPTS
EXTRACTION = {
    "extract/shards/*",
    "extract/findings.tsv",
    "extract/database/workflow.txt",
    "extract/complete.txt",
}
CSE = {"charlm/*", "embeddings/cse", "cache/*/cse", *relation_jobs("words+cse"), *TIMING, *REPORT}
PRETRAINING = {"literature/text", "embeddings/words", "cache/*/words", *CSE, *LINKER}


def outputs(jobs):
    """Each job's first output, below results/demo."""
    return {job["output"].split(", ")[0].removeprefix("results/demo/") for job in jobs if "output" in job}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The folder of a finished run, and all of its jobs."""
    folder = tmp_path_factory.mktemp("finished")
    for name in OWN_FILES:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("text\n" * 1_000_000)  # past the size at which Snakemake goes by dates alone
    jobs = plan(folder, config=CONFIG)
    for path in (folder / name for job in jobs if "output" in job for name in job["output"].split(", ")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch() if path.suffix else path.mkdir(exist_ok=True)
    snakemake(folder, "--touch", "--forceall", config=CONFIG)
    return folder, outputs(jobs)


@pytest.fixture
def check(finished):
    """Assert that the jobs to run are the finished ones that match a pattern, and the new ones that are named."""
    folder, everything = finished

    def check(patterns, *arguments, new=(), config=CONFIG, project=ROOT):
        matches = {pattern: {job for job in everything if fnmatchcase(job, pattern)} for pattern in patterns}
        assert all(matches.values()), matches
        assert outputs(plan(folder, *arguments, config=config, project=project)) == set(new).union(*matches.values())

    return check


def changed(text):
    def merge(base, top):
        for key, value in top.items():
            base[key] = merge(base.get(key, {}), value) if isinstance(value, dict) else value
        return base

    return merge(deepcopy(CONFIG), yaml.safe_load(text))


@pytest.mark.parametrize(
    ("setting", "reruns"),
    [
        ("{device: cpu, checkpoint_seconds: 5, mirror: .}", set()),
        ("relations: {bilstm: {hidden: 8}}", relation_jobs("glove") | relation_jobs("words+cse") | TIMING | REPORT),
        ("embeddings: {charlm: {hidden_size: 8}}", CSE),
        ("events: {arguments: {lstm: 8}}", {"tables/demo-ge11/arguments/seed1"} | event_jobs("diffusion") | REPORT),
        ("events: {refine: {lstm: 8}}", event_jobs("refine") | REPORT),
        ("concepts: {concepts: {members: 3}}", CONCEPTS | REPORT),
        ("entities: {tagger: {lstm: 8}}", TAGGER | REPORT),
        ("entities: {linker: {hidden: 8}}", LINKER | REPORT),
        ("events: {corpora: []}", PRETRAINING),
        (
            "report: {examples: 0, seed: 3}",
            {"scores/*/seed1.json", "scores/*-fold1.json", "scores/demo-ge11/*"} | REPORT,
        ),
    ],
)
def test_a_setting(check, setting, reruns):
    check(reruns, config=changed(setting))


def new_relation_runs(corpus, models, run):
    splits = ["dev" if corpus == "demo-chemprot" else "tune", "test"]
    ends = [("models", ""), ("scores", ".json"), *(("predictions", f"/{split}.jsonl") for split in splits)]
    return {f"{stage}/{corpus}/{model}/{run}{end}" for model in models for stage, end in ends}


def new_event_scores(run, steps=(), model="diffusion"):
    endings = [f"-steps{count}" for count in steps] or [""]
    names = [f"demo-ge11/{model}/{run}/{split}{ending}" for split in ("tune", "dev") for ending in endings]
    return {f"predictions/{name}" for name in names} | {f"scores/{name}.json" for name in names}


SEEDED = ["glove", "words+cse", "minilm", "fast"]
TEXTS = ["", "/end-to-end"]


@pytest.mark.parametrize(
    ("setting", "new"),
    [
        ("events: {steps: [1, 2, 3]}", new_event_scores("seed1", [2])),
        ("relations: {folds: 2}", new_relation_runs("demo-gad", [*SEEDED, "always-positive"], "seed1-fold2")),
        (
            "seeds: [1, 2]",
            new_relation_runs("demo-chemprot", SEEDED, "seed2")
            | new_relation_runs("demo-gad", SEEDED, "seed2-fold1")
            | {f"tables/demo-ge11/{table}/seed2" for table in ("diffusion", "arguments")}
            | {"models/demo-ge11/diffusion/seed2", "predictions/demo-ge11/diffusion/seed2/test-steps3"}
            | new_event_scores("seed2", [1, 3])
            | {"models/demo-ge11/refine/seed2", *new_event_scores("seed2", model="refine")}
            | {"models/joint/tagger/seed2", "tagged/demo-chemprot/seed2", "tagged/demo-biored/seed2"}
            | {"models/joint/concepts/seed2", *(f"scores/demo-biored/concepts/seed2{part}.json" for part in TEXTS)}
            | {f"predictions/demo-biored/concepts/seed2{part}/test.jsonl" for part in TEXTS}
            | {"scores/demo-biored/tagger/seed2/entities.json"}
            | {"linked/demo-biored/seed2", "scores/demo-biored/linker/seed2/ids.json"}
            | {"scores/demo-chemprot/tagger/seed2/entities.json", "scores/demo-chemprot/fast/seed2/end-to-end.json"}
            | {"predictions/demo-chemprot/fast/seed2/end-to-end/test.jsonl"},
        ),
    ],
    ids=["steps", "fold", "seed"],
)
def test_one_more(check, setting, new):
    check(REPORT, new=new, config=changed(setting))


def test_threads_and_memory(check):
    check(set(), "--set-threads", "train=2", "--set-resources", "train_charlm:mem_mb=9999")


def test_a_reinstall_elsewhere_with_new_dates_and_comments(check, tmp_path):
    project = copy_project(tmp_path)
    for path in filter(Path.is_file, project.rglob("*")):
        if path.suffix in (".py", ".smk", ".yaml"):
            path.write_text(path.read_text() + "\n# a comment\n")
        path.touch()
    check(set(), project=project)


@pytest.mark.parametrize(
    ("files", "reruns"),
    [
        ("src/bioglean/models/diffusion/*.py", {"tables/*", "ceilings/*"} | event_jobs("diffusion") | REPORT),
        ("src/bioglean/models/fast/*.py", relation_jobs("fast") | CONCEPTS | EXTRACTION | TIMING | REPORT),
        ("src/bioglean/embeddings/charlm/train.py", CSE),
        ("src/bioglean/report/templates/report.css", {"report.html"}),
        ("src/bioglean/jobs/job.py src/bioglean/[cm]*/registry.py", set()),
    ],
)
def test_a_stages_code(check, tmp_path, files, reruns):
    copy_project(tmp_path)
    paths = [path for pattern in files.split() for path in tmp_path.glob(pattern)]
    assert paths
    for path in paths:
        path.write_text(path.read_text() + "\nCHANGED = True\n")
    check(reruns, project=tmp_path)


def test_a_file_of_the_demos_corpus(check, tmp_path):
    next(copy_project(tmp_path).glob("src/bioglean/corpora/demo/ge11/train/*.a2")).write_text("")
    check({"*/demo-ge11*"} | PRETRAINING, project=tmp_path)


def test_a_toy_vocabulary(check, tmp_path):
    (copy_project(tmp_path) / "src/bioglean/corpora/demo/vocabularies/famplex/entities.csv").write_text("COX\n")
    check({"*vocabularies"} | LINKER | REPORT | EXTRACTION, project=tmp_path)


@pytest.fixture
def own_file(finished, request):
    path = finished[0] / request.param
    original = path.read_bytes()
    yield path
    path.write_bytes(original)


@pytest.mark.parametrize(
    ("own_file", "reruns"),
    [
        ("own.txt", {"literature/records/files"} | PRETRAINING),
        ("glove.txt", {"embeddings/glove", "cache/*/glove"} | relation_jobs("glove") | TIMING | REPORT),
        (OWN_FILES[2], {"encoders/minilm", "tables/*", *ON_THE_ENCODER} | TIMING | REPORT),
    ],
    indirect=["own_file"],
)
def test_a_users_file_replaced_by_one_of_the_same_size_and_an_older_date(check, own_file, reruns):
    own_file.write_bytes(own_file.read_bytes().upper())
    os.utime(own_file, (0, 0))
    check(reruns)


def test_touching_a_users_files(check, finished):
    for name in OWN_FILES:
        (finished[0] / name).touch()
    check(set())


def test_a_users_file_that_is_gone_is_refused_before_anything_is_deleted(finished):
    printed = snakemake(finished[0], config=changed("embeddings: {glove: {source: gone.txt}}"), succeeds=False)
    assert "config: gone.txt: no such file" in printed
    assert (finished[0] / "results/demo/embeddings/glove").is_dir()


def test_a_published_corpus_that_is_prepared_again_hides_no_job_below_those_that_hold_it_out(tmp_path):
    """ChemProt is trained on without BioRED's test set, and the pretraining text lacks both."""
    config, models = {"preset": "cpu"}, ["models/chemprot/svm/seed1", "embeddings/words"]
    scored = load_config(config).scored
    made = [f"{stage}/{name}" for stage in ("downloads", "corpora") for name in scored]
    made += ["training/chemprot", *(f"literature/evaluation/{name}.json" for name in scored), "literature/text"]
    for path in (tmp_path / "results/cpu" / name for name in made):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch() if path.suffix else path.mkdir()
        os.utime(path, (1e9, 1e9))
    targets = [f"results/cpu/{model}" for model in models]
    jobs = plan(tmp_path, *targets, "--forcerun", "results/cpu/corpora/biored", config=config)
    assert {*targets, "results/cpu/training/chemprot"} < {job["output"] for job in jobs}
