"""Thinning a teacher, the losses against it, and the gate."""

import math
import random
from copy import deepcopy

import numpy as np
import pytest
import torch
from transformers import DistilBertConfig, DistilBertModel

from bioglean.errors import BiogleanError
from bioglean.neural.manifest import WEIGHTS
from bioglean.neural.runtime.restore import fill
from bioglean.neural.runtime.session import EXPORT
from bioglean.neural.slots.distilling import WARMTH, Shown, like, like_choices
from bioglean.neural.slots.gate import train_gate
from bioglean.neural.slots.network import SlotNetwork, pretrained, stored_transformer
from bioglean.neural.slots.settings import Student
from bioglean.neural.slots.stored import ExportedReader
from bioglean.neural.slots.thinning import thin
from bioglean.neural.slots.vocabulary import Slots
from bioglean.neural.training.run import Run


class Plain(SlotNetwork):
    def forward(self, vectors, marks, lengths=None):
        return self.encode(vectors + marks, lengths)


def slots(vocabulary, letters):
    return Slots([vocabulary.pieces(letter) for letter in letters], np.zeros((len(letters), 1), np.int64))


@pytest.fixture
def teacher(tiny_encoder):
    return Plain(pretrained(tiny_encoder)[0]).eval()


@torch.no_grad()
def test_units_that_never_vary_are_dropped_and_change_nothing(teacher, vocabulary):
    for layer in teacher.encoder.encoder.layer:
        layer.intermediate.dense.weight[::2], layer.intermediate.dense.bias[::2] = 0, 3
    student, sentences = deepcopy(teacher), [slots(vocabulary, letters) for letters in ("abcde", "xyz")]
    thin(student, vocabulary, sentences, Student(layers=9, inner=32))
    assert (student.encoder.config.num_hidden_layers, student.encoder.config.intermediate_size) == (2, 32)
    torch.testing.assert_close(student.read(vocabulary, sentences), teacher.read(vocabulary, sentences))


@torch.no_grad()
def test_a_thinned_network_comes_back_from_its_export_as_a_packed_one_must(teacher, vocabulary, tmp_path):
    sentences = [slots(vocabulary, letters) for letters in ("abcde", "xyz")]
    thin(teacher, vocabulary, sentences, Student(layers=1, inner=24))
    teacher.store(vocabulary, sentences, tmp_path, None)
    (tmp_path / WEIGHTS).unlink()
    fill(restored := Plain(stored_transformer(tmp_path)), tmp_path, torch.device("cpu"), {EXPORT: ""})
    torch.testing.assert_close(restored.state_dict(), teacher.state_dict(), atol=0.005, rtol=0)


def test_an_encoder_of_another_layout_is_refused(vocabulary):
    other = Plain(DistilBertModel(DistilBertConfig(vocab_size=9, dim=32, n_layers=1, n_heads=2, hidden_dim=8)))
    with pytest.raises(BiogleanError, match="laid out as BERT is, not distilbert"):
        thin(other, vocabulary, [], Student())


def test_both_losses_are_the_divergence_from_the_teacher():
    even, three_to_one = torch.zeros(1), torch.tensor([WARMTH * math.log(3)])
    expected = 0.75 * math.log(1.5) + 0.25 * math.log(0.5)
    assert like(even, three_to_one).item() == pytest.approx(expected, abs=1e-6)
    assert like_choices(torch.zeros(2), torch.cat([three_to_one, even])).item() == pytest.approx(expected, abs=1e-6)
    assert like(three_to_one, three_to_one).item() == 0


def test_the_gate_passes_over_sentences_with_nothing_to_find(teacher, vocabulary, tmp_path):
    """The teacher finds something at each x."""
    rng = random.Random(0)
    texts = ["".join(rng.choices("abcdx", k=5)) for _ in range(2500)]
    shown = [
        Shown(slots(vocabulary, text), np.zeros((5, 1)), np.array([each == "x" for each in text], np.float32), None)
        for text in texts
    ]
    assert train_gate(vocabulary, shown[:500], [1], 0.01, Run(device="cpu")) is None  # too few to set a threshold by
    gate = train_gate(vocabulary, shown, [1], 0.01, Run(device="cpu"))
    teacher.store(vocabulary, [each.slots for each in shown[:20]], tmp_path, gate)
    reader = ExportedReader(tmp_path, vocabulary)

    def gated(sentence):
        return reader.map(lambda _, states: states, [sentence], lambda own: own)[0]

    read = {"x" in text: [] for text in texts}
    for text, each in zip(texts[:300], shown, strict=False):
        read["x" in text].append(gated(each.slots) is not None)
    assert not any(read[False])
    assert np.mean(read[True]) > 0.95
    long = slots(vocabulary, "abcd" * 100 + "axxbc")  # only its last window has any
    assert np.array_equal(gated(long), reader.read(long))
