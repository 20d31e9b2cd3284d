"""The linker."""

from typing import Any

from bioglean.models.linker.settings import Section
from bioglean.models.spec import Inputs, ModelSpec, Resources


class LinkerSpec(ModelSpec):
    name, task, settings, seeded, saw_selection = "linker", "ids", Section, False, True
    train = "bioglean.models.linker.training:train_linker"
    load = "bioglean.models.linker.linker:Linker.load"
    training, prediction = Resources(4000, 60, gpu=False), Resources(2000, 15, gpu=False)

    def inputs(self) -> Inputs:
        return {"vocabularies": "vocabularies", "literature": "literature/text"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.linker}

    def shortcuts(self) -> Inputs:
        return {"vocabularies": "vocabularies"}
