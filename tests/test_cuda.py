"""Every network on a real GPU: it learns in mixed precision, and predicts what the CPU does in float32."""

import gzip
import os
import random
import subprocess
import sys
from operator import attrgetter

import numpy as np
import pytest
import torch
from embeddings import conftest as texts
from event_samples import TRAINING, spelled
from models.events import test_extractor as diffusion
from models.events.refine import test_refine_extractor as refine
from models.events.refine import test_refine_joint as joint
from models.relations import conftest as toy
from models.relations.fast import test_fast_drugprot as drugprot
from models.relations.fast import test_fast_model as fast
from models.relations.test_finetuned import easy
from models.tagger import test_tagger as tagger
from neural.slots import test_students as students
from on_gpu import FLOAT32, GPU, assert_agrees, gap, mention_scores, needed, running_in

from bioglean.corpora.published import DEMO
from bioglean.corpora.vocabularies.fetch import build_vocabularies
from bioglean.embeddings.cache import Cache, read_sentences, write_cache
from bioglean.embeddings.charlm.embedder import join_directions
from bioglean.embeddings.elmo.convert import convert_elmo
from bioglean.embeddings.embedder import load_embedder
from bioglean.embeddings.transformer import freeze_encoder
from bioglean.models.bilstm.network import train_bilstm
from bioglean.models.bilstm.settings import Bilstm
from bioglean.models.diffusion import assembly, training
from bioglean.models.diffusion.settings import Arguments, Triggers
from bioglean.models.fast.layout import lay_out
from bioglean.models.fast.training import train_fast, train_further
from bioglean.models.finetuned.network import finetune
from bioglean.models.finetuned.spec import Finetuned
from bioglean.models.refine.settings import Further
from bioglean.models.refine.training import train_from_joint, train_joint, train_refine
from bioglean.models.registry import load
from bioglean.models.relations.candidates import candidate_pairs
from bioglean.models.relations.inventory import write_sentences
from bioglean.models.tagger.settings import Student, Tagger, Teachers
from bioglean.models.tagger.student import train_student as distil_tagger
from bioglean.models.tagger.training import train_tagger
from bioglean.neural.manifest import read_manifest
from bioglean.neural.slots.network import pretrained
from bioglean.neural.training.optimizer import Optimizer
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training
from bioglean.scoring.relations import score_relations

pytestmark = needed
splits, prepared, corpus, write_text = toy.splits, toy.prepared, toy.corpus, texts.write_text
asked, two = joint.asked, tagger.two

JOB = """
import logging, sys, torch
from bioglean.jobs.gpus import own_gpu
from bioglean.neural.training.device import choose_device
logging.basicConfig(level="INFO", format="%(message)s", stream=sys.stdout)
with own_gpu(sys.argv[1] == "gpu"):
    print(choose_device("auto"), torch.cuda.device_count(), flush=True)
    sys.stdin.read()
"""


@pytest.fixture(params=["bfloat16", "float16"])
def mixed(request, monkeypatch):
    """With float16, the card passes for one without bfloat16."""
    if request.param == "float16":
        monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda **_: False)
    elif not torch.cuda.is_bf16_supported(including_emulation=False):
        pytest.skip("the GPU has no bfloat16")
    return getattr(torch, request.param)


def changed(settings, **changes):
    return settings.model_copy(update={"training": settings.training.model_copy(update=changes)})


def f1(folder, device, documents):
    return score_relations(documents, load(folder, device).extract(documents)).total.f1


def pair_scores(documents):
    return lambda model: np.log(model.classifier(candidate_pairs(documents, model.schema)))


def event_scores(documents, *layers, **options):
    """Known events all score near 1, so the logits of `layers` are compared too."""

    def scores(model):
        logits = []
        for layer in layers:
            attrgetter(layer)(model).register_forward_hook(lambda _, __, out: logits.append(out.flatten().tolist()))
        found = model.extract(documents, **options)
        assert list(map(spelled, found)) == list(map(spelled, documents))
        return [*logits, [event.score for document in found for event in document.events]]

    return scores


def assert_same_cache(embedding, sentences, folder):
    write_cache(load_embedder(embedding, "cuda"), sentences, folder)
    expected = load_embedder(embedding, "cpu").embed(sentences)
    assert gap([Cache(folder)[words] for words in sentences], expected) < FLOAT32


def test_fast(mixed, corpus, splits, tiny_encoder, tmp_path):
    def scores(model):
        return model.logits(lay_out(splits["test"], model.schema, model.vocabulary))

    settings = changed(fast.SMALL, precision="auto", averaging=0.9)
    gentle = changed(settings, epochs=1, learning_rate=1e-4, encoder_learning_rate=1e-5).training
    with running_in(mixed):
        train_fast(corpus, "dev", tiny_encoder, settings, GPU, tmp_path / "first")
        train_further(corpus, "dev", tmp_path / "first", gentle, GPU, tmp_path / "model")
    assert_agrees(tmp_path / "model", scores, half=True)
    assert f1(tmp_path / "model", "cuda", splits["test"]) > 90
    assert f1(tmp_path / "model", "cpu", splits["test"]) > 90  # the export


def test_fast_with_drugprot_and_its_student(splits, prepared, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(drugprot, "Run", lambda device: GPU)
    with running_in(torch.float32):
        drugprot.test_both_stages_and_the_student_learn_drugprots_labels_and_doubt_tagged_mentions(
            splits, prepared, tiny_encoder, tmp_path
        )


def test_the_tagger_with_pretraining_teachers_and_a_student(mixed, two, tmp_path):
    build_vocabularies(tmp_path / "vocabularies", DEMO)
    lines = (tagger.document("", random.Random(-n)).text.replace("\r\n", " ") for n in range(1, 40))
    (tmp_path / "train-0.txt.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    once, often = (tagger.training(epochs).model_copy(update={"precision": "auto"}) for epochs in (1, 6))
    teachers = Teachers(**tagger.SHAPE, layers=2, count=1, invented=10, pretraining=once, training=often)
    settings = Tagger(**tagger.SHAPE, repeats={}, teachers=teachers, training=often)
    with running_in(mixed):
        train_tagger(two, settings, GPU, tmp_path / "model", tmp_path, tmp_path / "vocabularies")
        distil_tagger(
            two, tmp_path / "model", tmp_path, Student(units=8, lstm=8, training=often), GPU, tmp_path / "student"
        )
    for folder in (tmp_path / "model", tmp_path / "student"):
        assert_agrees(folder, mention_scores(tagger.fully_marked()), half=True)
        assert tagger.f1(folder, tagger.fully_marked()) > 90  # the export


def test_finetuned(mixed, prepared, splits, tiny_encoder, tmp_path):
    parts = {name: easy(documents) for name, documents in splits.items()}
    settings = Finetuned(training=Training(epochs=15, warmup_steps=5, learning_rate=5e-3, encoder_learning_rate=5e-3))
    with running_in(mixed):
        finetune(prepared(**parts), "dev", tiny_encoder, settings, GPU, tmp_path / "model")
    assert_agrees(tmp_path / "model", pair_scores(parts["test"]))
    assert f1(tmp_path / "model", "cuda", parts["test"]) > 75  # relating every pair scores 57


@pytest.mark.parametrize("tags", ["learned", "embedded"])
def test_bilstm_on_a_transformers_cache(mixed, tags, corpus, splits, tiny_encoder, tmp_path):
    embedding, cache = tmp_path / "context", tmp_path / "cache"
    freeze_encoder(tiny_encoder, [0, 2], embedding)
    write_sentences(corpus, list(splits), tags, tmp_path / "sentences")
    with running_in(torch.float32):
        assert_same_cache(embedding, list(read_sentences(tmp_path / "sentences")), cache)
    settings = Bilstm(tags=tags, hidden=32, projection=32, training=Training(epochs=15, learning_rate=0.02))
    with running_in(mixed):
        train_bilstm(corpus, "dev", [embedding], [cache], changed(settings, warmup_steps=0), GPU, tmp_path / "model")
    assert_agrees(tmp_path / "model", pair_scores(splits["test"]))
    assert f1(tmp_path / "model", "cuda", splits["test"]) > 75


@pytest.mark.parametrize("single_label", [False, True])
def test_diffusion(mixed, single_label, tiny_encoder, tmp_path, monkeypatch):
    known = [document for document in TRAINING if not (single_label and document.id == "two-types")]
    for module in (training, assembly):
        monkeypatch.setattr(module, "load_split", lambda _, split, fold: known * (50 if split == "train" else 1))
    triggers = changed(Triggers(mlp=16, biaffine=16, training=diffusion.TRAIN, **diffusion.SMALL), precision="auto")
    arguments = Arguments(element=32, training=triggers.training, **diffusion.SMALL)
    with running_in(mixed):
        training.train_triggers(tmp_path, "tune", tiny_encoder, triggers, True, single_label, GPU, tmp_path / "t")
        training.train_arguments(tmp_path, "tune", tiny_encoder, arguments, True, GPU, tmp_path / "a")
    assembly.assemble(tmp_path, "tune", tmp_path / "t", tmp_path / "a", [0.5], GPU, tmp_path / "model")
    assert_agrees(tmp_path / "model", event_scores(known, "triggers.output", "arguments.output", steps=3))


def test_refine(mixed, tiny_encoder, tmp_path, monkeypatch):
    sizes = {"train": 240, "tune": 1}
    monkeypatch.setattr("bioglean.models.refine.training.load_split", lambda _, split, fold: TRAINING * sizes[split])
    with running_in(mixed):
        train_refine(tmp_path, "tune", tiny_encoder, changed(refine.SMALL, precision="auto"), GPU, tmp_path / "model")
    assert_agrees(tmp_path / "model", event_scores(TRAINING, "runner.network.reader.anchors"), half=True)
    assert list(map(spelled, load(tmp_path / "model", "cpu").extract(TRAINING))) == list(map(spelled, TRAINING))


def test_refine_on_several_corpora_and_then_on_another(mixed, asked, tiny_encoder, tmp_path):
    settings, folder = changed(joint.SMALL, precision="auto"), tmp_path / "model"
    with running_in(mixed):
        train_joint(joint.PATHS, ["two"], tiny_encoder, settings, GPU, tmp_path / "joint")
        further = Further(training=settings.training)
        train_from_joint(tmp_path / "three", "tune", joint.PATHS, tmp_path / "joint", further, GPU, folder)
    assert_agrees(folder, event_scores(joint.CORPORA["three"], "runner.network.reader.anchors"), half=True)


def test_the_student_of_refine(asked, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(joint, "Run", lambda device: GPU)
    train_joint(joint.PATHS, ["two"], tiny_encoder, joint.SMALL, GPU, tmp_path / "joint")
    with running_in(torch.float32):
        joint.test_a_student_of_one_layer_finds_what_its_teacher_does_in_each_style(tmp_path / "joint", tmp_path)


def test_a_students_gate(vocabulary, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(students, "Run", lambda device: GPU)
    teacher = students.Plain(pretrained(tiny_encoder)[0]).eval()
    with running_in(torch.float32):
        students.test_the_gate_passes_over_sentences_with_nothing_to_find(teacher, vocabulary, tmp_path)


def test_character_language_models_and_their_cache(mixed, write_text, tmp_path):
    from embeddings.charlm.test_train import LINES, tiny, train_charlm  # flair is slow to import

    for direction in ("forward", "backward"):
        train_charlm(write_text(LINES), direction, tiny(epochs=12), GPU, tmp_path / direction)
        assert read_manifest(tmp_path / direction)["bits_per_character"] < 2.5  # guessing takes 5
    join_directions(tmp_path / "forward", tmp_path / "backward", tmp_path / "cse")
    assert_same_cache(tmp_path / "cse", [("MDM2", "binds"), ("Aspirin", "inhibits") * 30], tmp_path / "cache")


def test_elmos_cache(reference, tmp_path):
    convert_elmo(reference / "elmo/options.json", reference / "elmo/lm_weights.hdf5", [0, 1, 2], tmp_path / "elmo")
    with running_in(torch.float32):
        assert_same_cache(tmp_path / "elmo", [("TNFα", "binds"), ("It", "is", "a", "primer") * 5], tmp_path / "cache")


@pytest.mark.parametrize(("device", "tolerance"), [("cuda", 0.01), ("cpu", 0.1)])
def test_a_stopped_run_resumes_on_either_device(device, tolerance, corpus, tiny_encoder, tmp_path, monkeypatch):
    """Sums on a GPU have no fixed order, and a CPU draws other dropout, so the losses are only close."""

    def losses(name, run):
        train_fast(corpus, "dev", tiny_encoder, settings, run, tmp_path / name)
        return [epoch["loss"] for epoch in read_manifest(tmp_path / name)["history"]]

    def stop_once(optimizer, loss, step, done):
        steps.append(step)
        if len(steps) == 15:
            raise KeyboardInterrupt
        return take_step(optimizer, loss, step, done)

    settings = changed(fast.SMALL, epochs=3, averaging=0.9)
    expected, steps, take_step = losses("whole", GPU), [], Optimizer.step
    monkeypatch.setattr(Optimizer, "step", stop_once)
    with pytest.raises(KeyboardInterrupt):
        losses("resumed", Run(1, "cuda", tmp_path / "state.pt", 0))
    found = losses("resumed", Run(1, device, tmp_path / "state.pt", 0))
    assert steps == [*range(15), *range(14, 30)]
    assert found == pytest.approx(expected, rel=tolerance)


def test_a_job_waits_for_the_gpu_until_its_holder_is_killed(tmp_path):
    first = os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0]
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": first, "TMPDIR": str(tmp_path)}

    def start(wants, stdin=subprocess.DEVNULL):
        command = [sys.executable, "-uc", JOB, wants]
        return subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, text=True, env=environment)

    with start("gpu", subprocess.PIPE) as holder, start("cpu") as other:
        assert [holder.stdout.readline() for _ in range(2)] == [f"using GPU {first}\n", "cuda 1\n"]
        with start("gpu") as waiter:
            said = waiter.stdout.readline()
            holder.kill()
            assert said + waiter.stdout.read() == f"waiting for a free GPU\nusing GPU {first}\ncuda 1\n"
        assert other.stdout.read() == "cpu 0\n"
