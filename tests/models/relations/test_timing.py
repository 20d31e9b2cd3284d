import itertools
import shutil
from types import SimpleNamespace

import torch

from bioglean.benchmark.timing import time_relations
from bioglean.files import read_json
from bioglean.models.baselines.always_positive import train_always_positive
from bioglean.neural.training.run import Run


def test_each_model_gets_its_own_interval_on_the_test_split(corpus, train_toy_bilstm, tmp_path, monkeypatch):
    models = [tmp_path / "always-positive/seed1", tmp_path / "words+cse/seed1"]
    train_always_positive(corpus, "dev", Run(), models[0])
    shutil.copytree(train_toy_bilstm(epochs=1)[0], models[1])
    clock = (tick**2 for tick in itertools.count())
    monkeypatch.setattr("bioglean.benchmark.timing.time", SimpleNamespace(perf_counter=clock.__next__))
    time_relations(corpus, "test", None, models, "cpu", tmp_path / "timing.json")
    assert read_json(tmp_path / "timing.json") == {
        "device": "cpu",
        "threads": torch.get_num_threads(),
        "documents": 16,
        "pairs": 30,
        "seconds": {"always-positive": 1, "words+cse": 5},
    }
