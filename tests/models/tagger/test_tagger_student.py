"""Distilling a toy tagger, and narrowing the ready one."""

import gzip
import random
from dataclasses import replace

import numpy as np
import pytest
import torch
from models.tagger.test_tagger import CPU, SHAPE, document, f1, training, write_corpus

import bioglean
from bioglean.corpora.splits import load_split
from bioglean.errors import InputError
from bioglean.files import sha256
from bioglean.models.tagger.course import Course
from bioglean.models.tagger.narrowing import narrow
from bioglean.models.tagger.network import TaggerNetwork, load_network, shape_in
from bioglean.models.tagger.settings import Student, Tagger
from bioglean.models.tagger.shelf import Example, shelve
from bioglean.models.tagger.student import train_student
from bioglean.models.tagger.training import train_tagger
from bioglean.neural.manifest import read_manifest
from bioglean.neural.slots.packing import pack
from bioglean.paths import EXAMPLES, READY

SETTINGS = Student(units=8, lstm=8, word_dropout=0, training=training(3))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With a packed teacher, its corpus, and literature."""
    folder = tmp_path_factory.mktemp("student")
    settings = Tagger(**SHAPE, selection_step=3, training=training(12))
    train_tagger([write_corpus(folder / "mine", "tune")], settings, CPU, folder / "whole")
    pack(folder / "whole", folder / "packed")
    with gzip.open(folder / "train-0.txt.gz", "wt", encoding="utf-8") as text:
        text.writelines(document("", random.Random(-n)).text.replace("\r\n", " ") + "\n" for n in range(1, 80))
    return folder


def test_it_learns_from_a_packed_teacher_holds_out_the_same_and_resumes(folder, tmp_path, monkeypatch):
    def train(name, run=CPU):
        train_student([folder / "mine"], folder / "packed", folder, SETTINGS, run, tmp_path / name)
        return sha256(tmp_path / name)

    expected = train("student")
    assert f1(tmp_path / "student", load_split(folder / "mine", "test")) == 100
    manifest, taught = read_manifest(tmp_path / "student"), read_manifest(folder / "packed")
    assert (manifest["settings"]["selection_step"], manifest["documents"]) == (3, {"mine": 90})
    student, teacher = (
        load_network(tmp_path / "student", manifest, "cpu"),
        load_network(folder / "packed", taught, "cpu"),
    )
    assert student.ahead.hidden_size == 8
    assert torch.equal(student.encoder.table.weight, teacher.encoder.table.weight)

    run = replace(CPU, checkpoint=tmp_path / "state.pt", checkpoint_seconds=0)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # at the end of the first epoch
        patch.setattr(Course, "judge", lambda *_: 1 / 0)
        train("broken", run)
    assert train("resumed", run) == expected


def test_a_student_wider_than_its_teacher_is_refused(folder, tmp_path):
    with pytest.raises(InputError, match="wider than its teacher: units 16, lstm 16"):
        train_student([folder / "mine"], folder / "whole", folder, Student(), CPU, tmp_path / "student")


def test_corpora_of_other_types_than_the_teachers_are_refused(folder, tmp_path):
    other = write_corpus(tmp_path / "other", "tune", ("CHEMICAL", "DISEASE"))
    with pytest.raises(InputError, match="it tags CHEMICAL, GENE, but the corpora mark CHEMICAL, DISEASE"):
        train_student([other], folder / "whole", folder, SETTINGS, CPU, tmp_path / "student")


def test_narrowed_by_a_quarter_the_ready_tagger_gives_nearly_the_same_tags_with_no_training():
    manifest, shelf = read_manifest(READY / "tagger"), shelve(map(Example, bioglean.read(EXAMPLES)), [])
    narrower = {name: manifest["settings"][name] * 3 // 4 for name in ("units", "lstm")}
    wide, feed = load_network(READY / "tagger", manifest, "cpu"), shelf.stream.feed(shelf.passages)
    new = TaggerNetwork(shape_in(manifest["settings"] | narrower), wide.types)
    narrow(wide, new, feed)
    wanted, given = (network.predict([feed])[0].argmax(-1) for network in (wide, new))
    assert np.mean(wanted[wanted + given > 0] == given[wanted + given > 0]) > 0.9
