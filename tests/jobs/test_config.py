from pathlib import Path

import pytest
import yaml

from bioglean.errors import BiogleanError
from bioglean.jobs.config import load_config, schema_text
from bioglean.jobs.runs import PRESET_FILES

ROOT = Path(__file__).parents[2]


def load(**given):
    return load_config(given)


@pytest.mark.parametrize(("preset", "file"), PRESET_FILES.items())
def test_a_preset_is_the_same_by_name_and_as_a_config_file(preset, file):
    assert load(preset=preset) == load(**yaml.safe_load((ROOT / "config" / file).read_text()))


def test_a_value_replaces_only_itself_and_may_come_as_a_string():
    plain = load(preset="cpu").events.triggers.training
    changed = load(preset="cpu", events={"triggers": {"training": {"learning_rate": "1e-5"}}}).events.triggers.training
    assert changed == plain.model_copy(update={"learning_rate": 1e-5})


def test_so_does_one_of_a_student_which_is_off_by_default():
    plain, changed = (
        load(preset="cpu", events={"refine": {"student": given}}).events.refine.student.training
        for given in ({}, {"training": {"batch_size": 8}})
    )
    assert changed == plain.model_copy(update={"batch_size": 8})


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"seed": 1}, "config: seed: unknown key; did you mean seeds?"),
        ({"events": {"triggers": {"LSTM": 8}}}, "config: events.triggers.LSTM: unknown key; did you mean lstm?"),
        ({"events": {"steps": [0]}}, "config: events.steps.0: Input should be greater than 0, not 0"),
        (
            {"events": {"corpora": ["gad"]}},
            "config: events.corpora: 'gad' is not one of ge11, cg13, pc13, ge13, epi11, id11,",
        ),
        ({"events": {"encoder": "bert"}}, "config: events.encoder: 'bert' is not one of minilm"),
        (
            {"relations": {"models": ["biobert"]}},
            "config: relations.models: 'biobert' is not one of fast, always-positive",
        ),
        ({"relations": {"corpora": []}, "events": {"corpora": []}}, "config: there is nothing to run"),
        ({"relations": {"models": ["svm", "svm"]}}, "config: relations.models: 'svm' is listed twice"),
        ({"relations": {"corpora": ["ge11"]}}, "config: relations.corpora: 'ge11' is not one of chemprot, gad"),
        ({"relations": {"models": ["words+bert"]}}, "config: relations.models: 'words+bert' is not one of fast"),
        ({"relations": {"models": ["cse+cse"]}}, "config: relations.models: 'cse+cse' is not one of fast"),
        ({"relations": {"models": ["refine"]}}, "config: relations.models: 'refine' is not one of fast"),
        ({"relations": {"bilstm_epochs": {"ge11": 1}}}, "config: relations.bilstm_epochs: 'ge11' is not one of"),
        (
            {"relations": {"fast": {"by_corpus": {"gad": {"encoder": "bert"}}}}},
            "config: relations.fast.by_corpus.gad.encoder: 'bert' is not one of minilm",
        ),
        ({"entities": {"corpora": ["gad"]}}, "config: entities.corpora: 'gad' is not one of chemprot, ge11"),
        ({"corpora": ["mine"]}, "config: corpora: Input should be a valid dictionary"),
        ({"encoders": "bert"}, "config: encoders: Input should be a valid dictionary"),
        ({"seeds": [1, 1]}, "config: seeds: 1 is listed twice"),
        ({"preset": "gpu"}, "config: preset: 'gpu' is not one of demo, cpu, paper"),
    ],
)
def test_a_fault_is_refused_by_name(given, message):
    with pytest.raises(BiogleanError) as error:
        load(**given)
    assert str(error.value).startswith(message)


def test_the_mirror_setting_prevails_over_the_environment(monkeypatch):
    monkeypatch.setenv("BIOGLEAN_MIRROR", "there")
    assert (load().mirror, load(mirror="here").mirror) == (Path("there"), Path("here"))


def test_own_corpora_take_the_place_of_the_presets_unless_others_are_listed():
    own = {"a": {"path": "a.tsv"}, "b": {"path": "b", "task": "events", "folds": 3}}
    config = load(preset="cpu", corpora=own)
    assert (config.relations.corpora, config.events.corpora, config.all_corpora["b"].folds) == (["a"], ["b"], (1, 2, 3))
    assert load(corpora=own, relations={"corpora": ["a", "gad"]}).relations.corpora == ["a", "gad"]
    with pytest.raises(BiogleanError, match="'gad' is the name of a published corpus"):
        load(corpora={"gad": own["a"]})


def test_a_corpus_overrides_only_the_values_that_it_names():
    fast = load(preset="cpu").relations.fast
    gad, usual = (fast.network_for(corpus).training for corpus in ("gad", "chemprot"))
    assert (gad.epochs, gad.batch_size, usual) == (2, usual.batch_size, fast.training)
    assert [fast.network_for(corpus).name_dropout for corpus in ("gad", "gad_names_grouped")] == [fast.name_dropout, 0]
    assert (fast.encoder_for("gad"), fast.encoder_for("chemprot")) == ("minilm", "minilm12")
    relations = load(relations={"bilstm": {"training": {"epochs": 7}}, "bilstm_epochs": {"gad": 2}}).relations
    assert [relations.bilstm_for(corpus).training.epochs for corpus in ("chemprot", "gad")] == [7, 2]


def test_no_document_is_in_two_shards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("brat/a.ann", "brat/a.txt", "brat/b.txt", "data/x/c.txt"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    shards = load(extract={"inputs": ["brat/*", "data/**", str(tmp_path / "brat/b.txt")]}).extract.shards()
    assert list(map(str, shards.values())) == ["brat/a.ann", "brat/b.txt", "data"]
    with pytest.raises(BiogleanError, match="~nobody-at-all/x: there is no such file"):
        load(extract={"inputs": ["~nobody-at-all/x"]}).extract.shards()


def test_the_published_schema_is_current():
    assert (ROOT / "workflow/schemas/config.schema.json").read_text() == schema_text(), "run `make schema`"


def test_the_conda_environment_has_the_pinned_versions():
    packages = yaml.safe_load((ROOT / "envs/environment.yaml").read_text())["dependencies"][-1]["pip"]
    assert packages
    assert set(packages) <= set((ROOT / "envs/requirements.txt").read_text().splitlines())


def test_a_tilde_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", "/home/me")
    config = load(mirror="~/corpora", encoders={"mine": "~/encoder"})
    assert (config.mirror, config.encoders["mine"]) == (Path("/home/me/corpora"), "/home/me/encoder")


def test_the_taggers_student_and_teachers_keep_their_other_training_settings():
    given = {"training": {"epochs": 1}}
    entities = load_config({"preset": "cpu", "entities": {"student": given, "tagger": {"teachers": given}}}).entities
    kept = [(each.training.epochs, each.training.batch_size) for each in (entities.student, entities.tagger.teachers)]
    assert kept == [(1, 8), (1, 4)]
