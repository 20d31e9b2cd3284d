"""One model of two corpora that mark different types under different names, and a third that goes on from it."""

import gzip
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from event_samples import event_document, spelled

from bioglean.models.events.common import COMMON
from bioglean.models.refine import lessons, training
from bioglean.models.refine.inheriting import with_labels
from bioglean.models.refine.lessons import Source, drawn, learn_labels, make_lesson
from bioglean.models.refine.loss import loss
from bioglean.models.refine.network import load_network
from bioglean.models.refine.settings import Further, Joint, Share, Student
from bioglean.models.refine.student import train_student
from bioglean.models.registry import load
from bioglean.neural.manifest import read_manifest
from bioglean.neural.slots.stored import load_vocabulary
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training


def typed(document, name):
    return replace(document, entities=tuple(replace(entity, type=name) for entity in document.entities))


BOTH = "[A:Ras] <x:binds> [B:Raf] and <y:blocks> [C:Fos]."
CORPORA = {
    "one": [
        event_document(BOTH, "E1 Binding x Theme:A Theme2:B", id="1"),
        event_document("We saw <x:expression> of [A:p53].", "E1 Protein_catabolism x Theme:A", id="2"),
        event_document("Cells held [A:actin].", id="3"),
    ],
    "two": [
        typed(event_document(BOTH, "E1 Inactivation y Theme:C Cause:A", id="1"), "Gene_or_gene_product"),
        typed(
            event_document("We saw <x:expression> of [A:p53].", "E1 Degradation x Theme:A", id="2"),
            "Gene_or_gene_product",
        ),
    ],
    "three": [event_document(BOTH, "E1 Binding x Theme:A Theme2:B", "E2 Alteration y Theme:C", id="1")],
}
TRAIN = Training(
    epochs=1, batch_size=5, learning_rate=1e-2, encoder_learning_rate=1e-3, warmup_steps=5, precision="float32"
)
SMALL = Joint(lstm=16, cell=24, reader=0, dropout=0, word_dropout=0, training=TRAIN)
PATHS = [Path("one"), Path("two")]


@pytest.fixture(scope="module")
def asked():
    """The splits that are read."""
    seen = set()

    def load_split(folder, split, fold=None):
        seen.add((folder.name, split))
        return CORPORA[folder.name] * (1 if split == "tune" else 90)

    with pytest.MonkeyPatch.context() as patch:
        for module in (lessons, training):
            patch.setattr(module, "load_split", load_split)
        yield seen


@pytest.fixture(scope="module")
def joint(asked, tiny_encoder, tmp_path_factory):
    out = tmp_path_factory.mktemp("joint") / "model"
    training.train_joint(PATHS, ["two"], tiny_encoder, SMALL, Run(device="cpu"), out)
    return out


def network_of(folder):
    manifest = read_manifest(folder)
    return load_network(folder, manifest, load_vocabulary(folder, manifest["encoder"]), "cpu")


def test_it_never_reads_the_dev_set_that_it_is_scored_on(joint, asked):
    assert ("one", "dev") in asked
    assert ("two", "dev") not in asked


def test_the_common_style_has_what_either_corpus_marks(joint):
    (found,) = load(joint, "cpu").extract([typed(CORPORA["one"][0], "GENE")])
    assert spelled(found) == [
        "Binding/binds(Theme2=Raf, Theme=Ras)",
        "Negative_regulation/blocks(Cause=Ras, Theme=Fos)",
    ]


@pytest.mark.parametrize("name", ["one", "two"])
def test_each_corpus_gets_its_own_types_and_names(joint, name):
    found = load(joint, "cpu", style=name).extract(CORPORA[name])
    assert list(map(spelled, found)) == list(map(spelled, CORPORA[name]))


def test_types_that_mean_the_same_are_one(joint):
    names = [name for _, name in network_of(joint).labels.types]
    assert names == ["Binding", "Negative_regulation", "Protein_catabolism", "Inactivation", "GENE"]


def test_a_type_that_a_corpus_does_not_mark_learns_nothing_from_it(joint):
    network = network_of(joint).train()
    lesson = make_lesson(Source("one", CORPORA["one"], []), network.labels)
    loss(network, lesson.answers).backward()
    assert network.reader.anchors.weight.grad.any(1).tolist() == [True, False, True, False]


def test_an_epoch_draws_each_sentence_by_its_share():
    source = Source("one", CORPORA["one"] * 500, [], share=1.5, quiet=0.2)
    counts = Counter(bool(a.spans) for a in drawn([make_lesson(source, learn_labels([source]))], random.Random(0)))
    assert [counts[True], counts[False]] == pytest.approx([1500, 150], abs=35)


def test_other_labels_keep_what_was_learnt_of_each(joint):
    old = network_of(joint)
    sources = [Source("three", CORPORA["three"], []), Source("two", CORPORA["two"], [])]
    new = with_labels(old, learn_labels(sources))
    for kind in [("event", "Binding"), ("event", "Inactivation")]:
        rows = (each.reader.anchors.weight[each.labels.types.index(kind)] for each in (old, new))
        assert torch.equal(*rows)
    assert torch.equal(new.styles.weight[1], old.styles.weight[1 + list(old.labels.styles).index(COMMON)])


def test_a_corpus_with_a_new_type_goes_on_from_it(joint, tmp_path):
    settings = Further(training=TRAIN, shares={"one": Share(common=0.1, own=0), "two": Share(common=0, own=0.1)})
    training.train_from_joint(Path("three"), "tune", PATHS, joint, settings, Run(device="cpu"), tmp_path / "model")
    (found,) = load(tmp_path / "model", "cpu").extract(CORPORA["three"])
    assert spelled(found) == spelled(CORPORA["three"][0])


def test_a_student_of_one_layer_finds_what_its_teacher_does_in_each_style(joint, tmp_path):
    known = typed(CORPORA["one"][0], "GENE").unannotated()
    (tmp_path / "train-00000.txt.gz").write_bytes(gzip.compress(f"{known.text}\n".encode() * 20))
    tagger = SimpleNamespace(extract=lambda documents: [known] * len(documents))
    settings = Student(layers=1, inner=8, training=TRAIN.model_copy(update={"learning_rate": 1e-3, "batch_size": 16}))
    out = tmp_path / "student"
    train_student(PATHS, Path(), joint, tmp_path, settings, lambda _: tagger, Run(device="cpu"), out)
    config = network_of(out).encoder.config
    assert (config.num_hidden_layers, config.intermediate_size) == (1, 8)
    for style, documents in {COMMON: [known], "one": CORPORA["one"], "two": CORPORA["two"]}.items():
        theirs, own = (list(map(spelled, load(each, "cpu", style=style).extract(documents))) for each in (joint, out))
        assert own == theirs
        assert any(own)
