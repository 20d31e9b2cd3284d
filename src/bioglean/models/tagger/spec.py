"""The entity tagger."""

from typing import Any

from bioglean.models.spec import Inputs, ModelSpec
from bioglean.models.tagger.settings import Section


class TaggerSpec(ModelSpec):
    name, task, settings, marks = "tagger", "entities", Section, {"method": None}
    train = "bioglean.models.tagger.training:train_tagger"
    load = "bioglean.models.tagger.tagger:Tagger.load"

    def inputs(self) -> Inputs:
        return {"encoder": f"encoders/{self.section.tagger.encoder}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.tagger.model_dump(exclude={"encoder"})}
