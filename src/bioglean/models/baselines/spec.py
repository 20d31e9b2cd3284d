"""The two floors. They need no GPU, and no seed changes them."""

from typing import Any

from bioglean.models.baselines.settings import Section
from bioglean.models.spec import ModelSpec, Resources


class AlwaysPositiveSpec(ModelSpec):
    name, task, seeded = "always-positive", "relations", False
    train = "bioglean.models.baselines.always_positive:train_always_positive"
    load = "bioglean.models.baselines.always_positive:AlwaysPositive.load"
    training, prediction = Resources(2000, 30, gpu=False), Resources(2000, 10, gpu=False)


class SvmSpec(AlwaysPositiveSpec):
    name, settings = "svm", Section
    train = "bioglean.models.baselines.svm:train_svm"
    load = "bioglean.models.baselines.svm:SvmClassifier.load"

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.svm}
