"""A relation model that remembers what each verb means. test_extension.py copies it to models/toy.py."""

from collections import Counter
from pathlib import Path

import numpy as np

from bioglean.files import atomic_folder
from bioglean.models.relations.candidates import Schema
from bioglean.models.relations.data import TrainingData
from bioglean.models.relations.extractor import Classifier
from bioglean.models.spec import ModelSpec, Resources
from bioglean.neural.training.run import Run
from bioglean.settings import Settings


class Section(Settings):
    least: int = 1
    """A verb that training shows less often means nothing."""


class ToySpec(ModelSpec):
    name, task, settings = "verbs", "relations", Section
    train, load = "bioglean.models.toy:train", "bioglean.models.toy:Verbs.load"
    training = prediction = Resources(123, 4, gpu=False)

    def arguments(self):
        return {"least": self.section.least}


def train(corpus: Path, selection: str, least: int, run: Run, out: Path):
    data = TrainingData.load(corpus, selection, run.fold)
    seen = Counter((example.pair.words[1], example.target) for example in data.examples)
    verbs = {verb: target for (verb, target), count in seen.items() if count >= least}
    with atomic_folder(out) as draft:
        data.describe_model(draft, "verbs", verbs=verbs, provenance=run.provenance)


class Verbs(Classifier):
    def __init__(self, folder, manifest, device):
        self.verbs, self.classes = manifest["verbs"], Schema.from_manifest(manifest).classes

    def __call__(self, pairs):
        return np.eye(self.classes)[[self.verbs.get(pair.words[1], 0) for pair in pairs]]
