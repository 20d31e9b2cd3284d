"""A fine-tuned encoder, which is named by its key in `encoders`."""

from collections.abc import Collection
from typing import Any

from bioglean.models.relations.settings import Neural
from bioglean.models.spec import Inputs, ModelSpec
from bioglean.neural.training.settings import Training
from bioglean.settings import Settings


class Finetuned(Neural):
    training: Training = Training(epochs=3, batch_size=16, learning_rate=1e-4)


class Section(Settings):
    finetuned: Finetuned = Finetuned()


class FinetunedSpec(ModelSpec):
    name, task, settings = "finetuned", "relations", Section
    train = "bioglean.models.finetuned.network:finetune"
    load = "bioglean.models.finetuned.network:FinetunedClassifier.load"
    told = "a key of `encoders` to fine-tune"

    @classmethod
    def names(cls, encoders: Collection[str]) -> Collection[str]:
        return encoders

    def inputs(self) -> Inputs:
        return {"encoder": f"encoders/{self.model}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.finetuned}
