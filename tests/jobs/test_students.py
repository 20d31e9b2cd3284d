"""The students of the ready model: what is planned for them, and what is refused."""

import re

import pytest
import yaml
from workflow_runner import ROOT

from bioglean.errors import BiogleanError
from bioglean.jobs.config import load_config
from bioglean.jobs.plan import Plan
from bioglean.models.registry import TEACHERS

READY = yaml.safe_load((ROOT / "config/ready.yaml").read_text())
TAGGER, FAST, JOINT = "joint/tagger", "chemprot/fast-drugprot-with-dev", "joint/refine-joint"
STUDENTS = {"joint/tagger-student": TAGGER, "chemprot/fast-student": FAST, "joint/refine-student": JOINT}


def plan(student=(), fast=(), refine=(), entities=(), **more):
    student = student if student is None else dict(student)
    given = {
        "entities": READY["entities"] | {"student": student, **dict(entities)},
        "relations": {"fast": {"student": student, **dict(fast)}, **more.get("relations", {})},
        "events": {"refine": {"student": student, **dict(refine)}, **more.get("events", {})},
    }
    ours = Plan(load_config(READY | given))
    ours.check()
    return ours


def training(ours, path):
    return ours.train(ours.spec(*path.split("/"), "seed1"))


def test_they_take_their_teachers_places_in_the_ready_model_and_not_in_the_large_one():
    ours, large = plan(), plan(None).ready()
    small = dict(zip(("tagger", "model", "events"), (f"models/{path}/seed1" for path in STUDENTS), strict=True))
    assert (ours.ready(), ours.ready("_large")) == (large | small, large)
    assert [large[part] for part in small] == [f"models/{path}/seed1" for path in STUDENTS.values()]


@pytest.mark.parametrize(("student", "teacher"), STUDENTS.items())
def test_each_reads_its_teachers_corpora_and_the_literature_and_runs_only_large_models(student, teacher):
    ours = plan()
    job, taught = training(ours, student), training(ours, teacher)
    corpora = {key: paths for key, paths in taught.inputs.items() if key in ("corpus", "corpora", "drugprot")}
    tagger = {} if teacher == TAGGER else {"tagger": f"models/{TAGGER}/seed1"}
    assert job.inputs == corpora | tagger | {"model": f"models/{teacher}/seed1", "literature": "literature/text"}
    assert job.loads[-1] == ours.specs[teacher.split("/")[1]].load


def test_no_other_training_changes_with_them():
    others = [*STUDENTS.values(), "joint/concepts", "joint/linker", "chemprot/fast", "ge11/refine-from-joint"]
    off, on, changed = plans = plan(None), plan(), plan({"characters": 5})
    assert [[training(ours, path) for path in others] for ours in plans] == [[training(off, p) for p in others]] * 3
    assert off.held_out_of_literature() == on.held_out_of_literature()
    assert [training(changed, path).arguments["settings"]["characters"] for path in STUDENTS] == [5] * 3


def test_each_is_scored_wherever_its_teacher_is():
    without, scores = plan(None).scores("recommended/"), plan().scores("recommended/")
    twins = {path.replace(f"/{big}/", f"/{small}/") for small, big in TEACHERS.items() for path in without}
    assert sorted(scores) == sorted(twins)
    assert len(scores) - len(without) == 5 + 2 + 5
    assert plan().score("biored", "tagger-student", "seed1", "").inputs["found"] == "tagged/biored/tagger-student/seed1"
    assert plan().predict("biored", "seed1", "tagger-student").inputs["folder"] == "models/joint/tagger-student/seed1"


@pytest.mark.parametrize("more", [{}, {"relations": {"corpora": []}, "events": {"corpora": []}}])
def test_the_literature_lacks_the_papers_of_all_that_they_are_scored_on_under_any_config(more):
    scored = {"chemprot", "biored", "bc5cdr", "ncbi_disease", "nlm_gene", "ge11", "pc13"}
    assert scored <= set(plan(**more).held_out_of_literature())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"fast": {"with_drugprot": False}}, "fast-student learns from fast-drugprot-with-dev, which is off"),
        ({"refine": {"joint": {"corpora": []}}}, "refine-student learns from refine-joint, which has no corpora"),
        ({"entities": {"corpora": ["chemprot"]}}, "refine-student learns from the joint tagger, and there is none"),
        ({"entities": {"corpora": []}, "refine": {"student": None}}, "entities.corpora, or set entities.student to"),
        ({"student": None, "relations": {"models": ["fast-student"]}}, "fast-student is off: give relations.fast.stud"),
    ],
)
def test_one_without_its_teacher_or_its_settings_is_refused(given, message):
    with pytest.raises(BiogleanError, match=re.escape(message)):
        plan(**given)
