import itertools
from types import SimpleNamespace

import torch

from bioglean.files import read_json
from bioglean.models.baselines.floors import train_floor
from bioglean.models.relations.timing import time_models
from bioglean.neural.training.run import Run


def test_each_model_gets_its_own_interval_on_the_test_split(data, corpus, train_toy_bilstm, tmp_path, monkeypatch):
    train_floor("always-positive", data, {}, Run(), tmp_path / "floor")
    models = {"always-positive": tmp_path / "floor", "words+cse": train_toy_bilstm(epochs=1)[0]}
    clock = (tick**2 for tick in itertools.count())
    monkeypatch.setattr("bioglean.benchmark.timing.time", SimpleNamespace(perf_counter=clock.__next__))
    time_models(models, corpus, None, "cpu", tmp_path / "timing.json")
    assert read_json(tmp_path / "timing.json") == {
        "device": "cpu",
        "threads": torch.get_num_threads(),
        "documents": 16,
        "pairs": 30,
        "seconds": {"always-positive": 1, "words+cse": 5},
    }
