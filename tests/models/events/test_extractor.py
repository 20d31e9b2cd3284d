"""Both tables, trained until they know five documents by heart, then stored, loaded and run."""

import shutil
from dataclasses import replace

import pytest
from event_samples import TRAINING, event_document, spelled

import bioglean
from bioglean.errors import BiogleanError
from bioglean.formats.standoff import read_standoff, write_standoff
from bioglean.jobs import predict
from bioglean.models.diffusion import assembly, training
from bioglean.models.diffusion.extractor import EventExtractor
from bioglean.models.diffusion.settings import Arguments, Triggers
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

SMALL = {"lstm": 24, "channels": 16, "dropout": 0.0, "freeze_vocabulary": False}
TRAIN = Training(
    epochs=3, batch_size=5, learning_rate=1e-2, encoder_learning_rate=1e-3, warmup_steps=5, precision="float32"
)


@pytest.fixture(scope="module")
def models(tmp_path_factory, tiny_encoder):
    folder, run = tmp_path_factory.mktemp("events"), Run(device="cpu")
    with pytest.MonkeyPatch.context() as patch:
        for module in (training, assembly, predict):
            patch.setattr(module, "load_split", lambda _, split, fold: TRAINING * (40 if split == "train" else 1))
        arguments = Arguments(element=32, training=TRAIN, **SMALL)
        training.train_arguments(folder, "tune", tiny_encoder, arguments, True, run, folder / "arguments")
        for name in ("diffusion", "single-label"):
            triggers = Triggers(mlp=16, biaffine=16, training=TRAIN, **SMALL)
            training.train_triggers(
                folder, "tune", tiny_encoder, triggers, True, name != "diffusion", run, folder / "t"
            )
            assembly.assemble(folder, "tune", folder / "t", folder / "arguments", [0.999999, 0.5], run, folder / name)
            shutil.rmtree(folder / "t")
        predict.predict_events(folder / "diffusion", folder, "dev", None, 3, "cpu", folder / "predicted")
    shutil.rmtree(folder / "arguments")
    return folder


@pytest.fixture(scope="module")
def extractor(models):
    return bioglean.load(models / "diffusion")


@pytest.mark.parametrize("steps", [1, 3])
def test_it_finds_nested_events_sites_and_triggers_of_two_types(extractor, steps):
    found = extractor.extract([document.unannotated() for document in TRAINING], steps)
    assert list(map(spelled, found)) == list(map(spelled, TRAINING))


def test_the_threshold_is_the_one_that_tunes_best(extractor):
    assert extractor.threshold == 0.5


def test_the_baseline_gives_a_span_one_type(models):
    triggers = EventExtractor.load(models / "single-label").predict(TRAINING, steps=1).triggers
    assert [[event.type for event in document.events] for document in triggers[1:3]] == [["Binding"], ["Expression"]]


def test_an_inputs_own_events_and_terms_are_ignored(extractor):
    decoy = event_document("<x:Cells> {T2:held} [T1:actin].", "E1 Binding x Theme:T1 Site:T2")
    assert extractor.extract([decoy]) == [decoy.unannotated()]


def test_batch_size_and_order_change_nothing(extractor):
    unseen = event_document("Then [T1:A] binds to [T2:B], which blocks the expression of [T3:C] and controls [T4:D].")
    documents = [*TRAINING, unseen]
    alone = extractor.predict(documents, steps=3, batch_size=1).documents
    together = extractor.predict(documents[::-1], steps=3, batch_size=32).documents[::-1]
    for one, other in zip(alone, together, strict=True):
        assert [replace(e, score=None) for e in one.events] == [replace(e, score=None) for e in other.events]
        assert [e.score for e in one.events] == pytest.approx([e.score for e in other.events], abs=2e-4)


def test_the_a2_files_read_back_as_the_events(models, tmp_path):
    write_standoff([document.unannotated() for document in TRAINING], tmp_path / "corpus")
    shutil.copytree(models / "predicted" / "a2", tmp_path / "corpus", dirs_exist_ok=True)
    found = {document.id: spelled(document) for document in read_standoff(tmp_path / "corpus")}
    assert found == {document.id: spelled(document) for document in TRAINING}


def test_an_entity_of_an_unknown_type_is_kept_but_fills_no_role(extractor):
    document = TRAINING[2].unannotated()
    document = replace(document, entities=(replace(document.entities[0], type="Disease"),), marked=True)
    assert extractor.extract([document]) == [document]


def test_no_steps_are_refused(extractor):
    with pytest.raises(BiogleanError, match="at least 1"):
        extractor.extract(TRAINING, steps=0)
