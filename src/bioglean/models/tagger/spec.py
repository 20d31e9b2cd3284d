"""The entity tagger, and its student."""

from typing import Any

from bioglean.models.spec import Inputs, ModelSpec, StudentSpec
from bioglean.models.tagger.settings import Section


class TaggerSpec(ModelSpec):
    name, task, settings, marks = "tagger", "entities", Section, {"method": None}
    train = "bioglean.models.tagger.training:train_tagger"
    load = "bioglean.models.tagger.tagger:Tagger.load"

    @property
    def saw_selection(self) -> bool:  # type: ignore[override]
        return bool(self.section.tagger.selection_step > 1)

    def inputs(self) -> Inputs:
        tagger = self.section.tagger
        literature = {"literature": "literature/text"} if tagger.pretraining or tagger.teachers else {}
        return literature | ({"vocabularies": "vocabularies"} if tagger.teachers else {})

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.tagger}


class TaggerStudentSpec(StudentSpec, TaggerSpec):
    name, teacher, key = "tagger-student", TaggerSpec, "entities.student"
    train = "bioglean.models.tagger.student:train_student"
