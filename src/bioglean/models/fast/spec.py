"""`fast`, and `fast-with-dev`, which goes on from it."""

from typing import Any

from bioglean.models.fast.settings import Section
from bioglean.models.spec import Inputs, ModelSpec


class FastSpec(ModelSpec):
    name, task, settings = "fast", "relations", Section
    train = "bioglean.models.fast.training:train_fast"
    load = "bioglean.models.fast.extractor:FastExtractor.load"
    recommended = from_text = True

    def inputs(self) -> Inputs:
        return {"encoder": f"encoders/{self.section.fast.encoder_for(self.corpus)}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.fast.network_for(self.corpus)}

    def followers(self) -> list[str]:
        return [WithDevSpec.name] if self.corpus in self.section.fast.with_dev else []


class WithDevSpec(ModelSpec):
    name, task, load = "fast-with-dev", "relations", FastSpec.load
    train = "bioglean.models.fast.training:train_further"
    saw_selection = from_text = True

    def inputs(self) -> Inputs:
        return {"model": f"models/{self.corpus}/{FastSpec.name}/{self.run}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.fast.further}
