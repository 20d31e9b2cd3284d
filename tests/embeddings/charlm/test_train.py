import math

import pytest
import torch

from bioglean.embeddings.charlm import train
from bioglean.embeddings.charlm.settings import CharLM
from bioglean.embeddings.charlm.store import read_language_model
from bioglean.embeddings.charlm.train import train_charlm
from bioglean.errors import InputError
from bioglean.files import sha256
from bioglean.neural.manifest import WEIGHTS, read_manifest
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training

LINES = ["Aspirin inhibits COX-1.", "Caffeine blocks A2A.", "MDM2 binds p53."] * 5


def tiny(epochs=2, batch_size=4, **changes):
    training = Training(epochs=epochs, batch_size=batch_size, learning_rate=0.03, warmup_steps=0)
    sizes = {"hidden_size": 32, "embedding_size": 16, "sequence_length": 16, "block_characters": 500}
    return CharLM(training=training, **sizes | changes)


def test_both_directions_learn_with_one_alphabet(write_text, tmp_path):
    for direction in ("forward", "backward"):
        train_charlm(write_text(LINES), direction, tiny(epochs=12), Run(device="cpu"), tmp_path / direction)
    forward, backward = read_manifest(tmp_path / "forward"), read_manifest(tmp_path / "backward")
    assert forward["alphabet"] == backward["alphabet"]
    assert max(forward["bits_per_character"], backward["bits_per_character"]) < 2.5  # guessing takes 5
    assert [epoch["epoch"] for epoch in forward["history"]] == list(range(1, 13))


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_bits_per_character_agree_with_flairs_perplexity(write_text, tmp_path, direction):
    train_charlm(write_text(LINES), direction, tiny(batch_size=1), Run(device="cpu"), tmp_path / "model")
    perplexity = read_language_model(tmp_path / "model").calculate_perplexity("\nAspirin inhibits COX - 1 .\n")
    assert read_manifest(tmp_path / "model")["bits_per_character"] == pytest.approx(math.log2(perplexity), abs=1e-3)


def test_a_run_stopped_inside_a_block_resumes_to_the_same_weights(write_text, tmp_path, monkeypatch):
    text, settings = write_text(LINES, LINES[::-1]), tiny(epochs=3, dropout=0.2)
    train_charlm(text, "backward", settings, Run(device="cpu"), tmp_path / "whole")

    steps, forward = [], train._Reader.forward

    def stop_once(reader, window):
        if torch.is_grad_enabled():
            steps.append(window.first)
            if len(steps) == 14:
                raise KeyboardInterrupt
        return forward(reader, window)

    monkeypatch.setattr(train._Reader, "forward", stop_once)
    run = Run(device="cpu", checkpoint=tmp_path / "checkpoint.pt", checkpoint_seconds=0)
    with pytest.raises(KeyboardInterrupt):
        train_charlm(text, "backward", settings, run, tmp_path / "resumed")
    train_charlm(text, "backward", settings, run, tmp_path / "resumed")
    assert steps.count(True) == 3  # no block was started twice
    assert sha256(tmp_path / "resumed" / WEIGHTS) == sha256(tmp_path / "whole" / WEIGHTS)


def test_empty_held_out_text_is_refused(write_text, tmp_path):
    with pytest.raises(InputError, match=r"heldout\.txt\.gz: there is no held-out text"):
        train_charlm(write_text(LINES, heldout=[""]), "forward", tiny(), Run(), tmp_path / "model")
