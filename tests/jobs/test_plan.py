import inspect
from pkgutil import resolve_name

import pytest

from bioglean.errors import BiogleanError
from bioglean.jobs.config import load_config
from bioglean.jobs.plan import Plan
from bioglean.models.registry import MODELS


def plan(preset="cpu", **given):
    return Plan(load_config({"preset": preset, **given}))


def names(runs):
    return [f"{spec.corpus}/{spec.model}/{spec.run}" for spec in runs]


def test_a_floor_runs_with_one_seed_and_fast_with_dev_follows_fast_where_it_is_asked_for():
    relations = {"corpora": ["chemprot", "gad"], "models": ["svm", "fast"], "folds": 1}
    assert names(plan(seeds=[3, 1], relations=relations, events={"corpora": []}).runs()) == [
        *("chemprot/svm/seed3", "chemprot/fast/seed3", "chemprot/fast/seed1"),
        *("chemprot/fast-with-dev/seed3", "chemprot/fast-with-dev/seed1"),
        *(f"chemprot/fast-drugprot{stage}/seed{seed}" for stage in ("", "-with-dev") for seed in (3, 1)),
        *("gad/svm/seed3-fold1", "gad/fast/seed3-fold1", "gad/fast/seed1-fold1"),
        *(f"{corpus}/concepts/seed{seed}" for corpus in ("biored", "bc5cdr") for seed in (3, 1)),
    ]


def test_the_recommended_models_run_whatever_the_config_lists():
    ours = plan(
        relations={"corpora": ["chemprot"], "models": ["svm"], "fast": {"with_drugprot": False}},
        events={"refine": {"joint": {"scored": []}, "from_joint": []}},
    )
    assert sorted(ours.scores("recommended/")) == [
        "scores/chemprot/fast-with-dev/seed1.json",
        "scores/chemprot/fast-with-dev/seed1/end-to-end.json",
        "scores/chemprot/fast/seed1.json",
        "scores/chemprot/fast/seed1/end-to-end.json",
        "scores/chemprot/tagger/seed1/entities.json",
        "scores/ge11/refine/seed1/dev.json",
        "scores/ge11/refine/seed1/tune.json",
    ]
    assert [kind for kind, paths in ours.report("recommended/").items() if not paths] == [
        *("concept_models", "ceilings", "language_models", "literature")
    ]


@pytest.mark.parametrize(
    ("given", "joint", "tagger"),
    [
        ({}, 7, "joint"),
        ({"relations": {"models": ["svm"]}}, 7, "joint"),
        ({"relations": {"models": ["svm"]}, "events": {"models": ["diffusion"]}}, 0, "chemprot"),
        ({"relations": {"corpora": ["gad"]}, "events": {"corpora": ["cg13"]}}, 0, "chemprot"),
        ({"corpora": {"mine": {"path": "mine.jsonl"}}}, 0, "chemprot"),
        ({"entities": {"corpora": ["chemprot"]}}, 0, "chemprot"),
        ({"entities": {"corpora": ["bc5cdr"]}, "relations": {"corpora": []}, "events": {"corpora": []}}, 1, "chemprot"),
        ({"entities": {"corpora": ["chemprot", "drugprot", "ge11"]}}, 2, "joint"),
    ],
)
def test_which_corpora_share_a_tagger(given, joint, tagger):
    ours = plan(**given)
    assert len(ours.config.joint) == joint
    assert ours.predict("chemprot", "seed1").inputs["folder"] == f"models/{tagger}/tagger/seed1"
    assert ours.predict("ge11", "seed1").inputs["folder"] == "models/ge11/tagger/seed1"


def test_one_linker_serves_every_seeds_tagger_and_is_scored_on_what_it_has_not_seen():
    ours = plan(seeds=[4, 5])
    job = ours.predict("bc5cdr", "seed5", "linker")
    assert (job.inputs["folder"], job.inputs["tagged"]) == ("models/joint/linker/seed4", "tagged/bc5cdr/seed5")
    assert job.arguments["splits"] == ours.score("bc5cdr", "linker", "seed5", "/ids").arguments["splits"] == ["test"]
    assert ours.ready() == {
        "tagger": "models/joint/tagger/seed4",
        "model": "models/chemprot/fast-drugprot-with-dev/seed4",
        "linker": "models/joint/linker/seed4",
        "concepts": "models/joint/concepts/seed4",
        "events": "models/joint/refine-joint/seed4",
    }


def test_one_model_of_concepts_learns_from_both_corpora_and_is_scored_by_the_rules_of_each():
    ours = plan(seeds=[4, 5])
    sentences = "models/chemprot/fast-drugprot-with-dev/seed5"
    training = ours.train(ours.spec("joint", "concepts", "seed5"))
    assert training.inputs == {"corpora": ["training/biored", "training/bc5cdr"], "sentences": sentences}
    job = ours.predict("bc5cdr", "seed5", "concepts", "end-to-end/", "test")
    assert job.inputs == {
        "corpus": "linked/bc5cdr/seed5",
        "folder": "models/joint/concepts/seed5",
        "sentences": sentences,
    }
    assert job.arguments["style"] == "bc5cdr"
    assert {f"scores/biored/concepts/seed4{part}.json" for part in ("", "/end-to-end")} < {*ours.scores("recommended/")}
    assert ours.more_data("")["biored"]["concepts"] == ["biored", "bc5cdr", "chemprot", "drugprot"]


@pytest.mark.parametrize(
    ("given", "runs"),
    [
        ({"relations": {"models": ["svm"]}}, []),
        ({"relations": {"corpora": []}}, []),
        ({"relations": {"corpora": []}, "concepts": {"corpora": ["bc5cdr"]}}, ["bc5cdr/concepts/seed1"]),
        ({"corpora": {"a": {"path": "a", "task": "concepts"}}, "concepts": {"folds": 1}}, ["a/concepts/seed1-fold1"]),
    ],
)
def test_without_the_sentence_model_concepts_run_only_if_asked_for(given, runs):
    ours = plan(**given)
    found = [spec for spec in ours.runs() if spec.task == "concepts"]
    assert names(found) == runs
    assert [list(ours.train(spec).inputs) for spec in found] == [["corpora"]] * len(runs)


def test_an_own_corpus_loses_only_what_this_run_scores():
    own = {"corpora": {"mine": {"path": "mine.jsonl"}}}
    assert plan(**own).to_learn_from("mine") == "corpora/mine"
    beside = plan(**own, relations={"corpora": ["mine", "gad"]}, events={"corpora": ["cg13"]})
    assert (beside.to_learn_from("mine"), beside.held_out_of("mine")) == ("training/mine", ["cg13"])


@pytest.mark.parametrize(
    "given",
    [{"relations": {"corpora": ["gad"]}, "events": {"corpora": []}}, {"corpora": {"mine": {"path": "mine.jsonl"}}}],
)
def test_the_ready_model_never_learns_from_drugprots_copy_of_chemprots_test_set(given):
    ours = plan(**given)
    assert ours.ready()["model"] == "models/chemprot/fast-drugprot-with-dev/seed1"
    assert ours.held_out_of("drugprot") == ["chemprot"]


@pytest.mark.parametrize(
    ("corpus", "model", "helpers"),
    [("chemprot", "fast", []), ("chemprot", "fast-drugprot", ["tagger"]), ("joint", "concepts", ["fast"])],
)
def test_a_trainings_code_includes_the_models_that_it_runs(corpus, model, helpers):
    ours = plan()
    assert ours.train(ours.spec(corpus, model, "seed1")).loads == tuple(ours.specs[name].load for name in helpers)


def test_no_model_is_scored_on_a_split_that_it_has_learnt_from():
    first, further = (plan().score("chemprot", model, "seed1", "").inputs for model in ("fast", "fast-with-dev"))
    assert first["predictions"] == [f"predictions/chemprot/fast/seed1/{split}.jsonl" for split in ("dev", "test")]
    assert further["predictions"] == ["predictions/chemprot/fast-with-dev/seed1/test.jsonl"]


def test_a_bilstm_reads_the_caches_that_its_name_joins_in_that_order():
    job = plan().predict("gad", "seed1-fold3", "cse+words", split="test")
    assert job.inputs["caches"] == ["cache/gad/cse", "cache/gad/words"]
    for twin in ("gad_names", "gad_names_grouped"):
        assert plan().predict(twin, "seed1-fold3", "words", split="test").inputs["caches"] == ["cache/gad_names/words"]
    assert job.arguments == {"split": "test", "fold": 3}


def test_event_models_are_timed_at_the_scored_steps_nearest_to_the_submissions():
    ours = plan(events={"steps": [1, 5, 10], "submission_steps": 4})
    assert ours.time("", "ge11").arguments["steps"] == {"diffusion": 5, "single-label": 1, "refine": None}
    assert ours.submissions() == ["predictions/ge11/diffusion/seed1/test-steps4"]


def test_only_a_model_with_steps_has_them_in_its_scores():
    parts = {"diffusion": "/dev-steps1", "single-label": "/dev-steps1", "refine": "/dev"}
    jobs = [plan().score("ge11", model, "seed1", part) for model, part in parts.items()]
    assert [job.arguments["stepwise"] for job in jobs] == [True, False, False]
    assert {f"scores/ge11/{model}/seed1{part}.json" for model, part in parts.items()} < set(plan().scores(""))


def test_a_model_of_another_task_is_refused():
    with pytest.raises(BiogleanError, match="fast finds relations, and ge11 has events"):
        plan().spec("ge11", "fast", "seed1")


def test_an_encoder_cannot_take_a_models_name():
    assert plan(encoders={"svm": "a", "mine": "b"}).specs["svm"].name == "svm"


def test_every_spec_gives_its_functions_what_they_take():
    on = {"student": {}}
    refine = {"joint": {"corpora": ["pc13"]}, "from_joint": ["ge11"], **on}
    paper = plan("paper", events={"refine": refine}, relations={"fast": on}, entities=on)
    joint = ("tagger", "tagger-student", "linker", "refine-joint", "refine-student")
    runs = {type(spec): spec for spec in [*paper.runs(), *(paper.spec("joint", model, "seed1") for model in joint)]}
    assert set(runs) == set(MODELS)
    for spec in runs.values():
        job, train = paper.train(spec), inspect.signature(resolve_name(spec.train))
        offered = {name: None for name in ("selection", "load", "run", "out") if name in train.parameters}
        train.bind(**job.inputs, **job.arguments, **offered)
        inspect.signature(resolve_name(spec.load)).bind("folder", "cpu", False, **spec.shortcuts())


def test_an_own_corpus_trains_on_from_the_ready_model_and_a_published_one_may_not():
    own = {"corpora": {"mine": {"path": "judged.jsonl"}}}
    ours = plan(**own, relations={"fast": {"from_ready": ["mine"]}})
    job = ours.train(ours.spec("mine", "fast", "seed1-fold1"))
    assert (job.inputs["encoder"], job.arguments["settings"]["training"]["epochs"]) == ("extract/ready", 4)
    with pytest.raises(BiogleanError, match="'chemprot' is not one of mine"):
        plan(**own, relations={"fast": {"from_ready": ["chemprot"]}})
