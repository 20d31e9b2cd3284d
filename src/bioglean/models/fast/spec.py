"""`fast`, its training with DrugProt, the models that go on from those with the selection split, and the student."""

from typing import Any

from bioglean.errors import BiogleanError
from bioglean.models.fast.settings import Section
from bioglean.models.spec import Inputs, ModelSpec, StudentSpec


class FastSpec(ModelSpec):
    name, task, settings = "fast", "relations", Section
    train = "bioglean.models.fast.training:train_fast"
    load = "bioglean.models.fast.extractor:FastExtractor.load"
    recommended = from_text = True

    def inputs(self) -> Inputs:
        fast = self.section.fast
        return {
            "encoder": "extract/ready"
            if self.corpus in fast.from_ready
            else f"encoders/{fast.encoder_for(self.corpus)}"
        }

    def arguments(self) -> dict[str, Any]:
        fast = self.section.fast
        return {"settings": fast.network_for(self.corpus), "bundle": self.corpus in fast.from_ready}

    def followers(self) -> list[str]:
        followers = [WithDevSpec.name] if self.corpus in self.section.fast.with_dev else []
        with_drugprot = self.corpus == "chemprot" and self.section.fast.with_drugprot
        return followers + ([DrugProtSpec.name, DrugProtWithDevSpec.name] if with_drugprot else [])


class WithDevSpec(ModelSpec):
    name, task, load = "fast-with-dev", "relations", FastSpec.load
    train = "bioglean.models.fast.training:train_further"
    saw_selection = from_text = True

    def inputs(self) -> Inputs:
        return {"model": f"models/{self.corpus}/{FastSpec.name}/{self.run}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.fast.further}


class DrugProtSpec(ModelSpec):
    name, task, load = "fast-drugprot", "relations", FastSpec.load
    train = "bioglean.models.fast.drugprot:train_first"
    from_text = takes_tagger = True

    def inputs(self) -> Inputs:
        if self.corpus != "chemprot":
            raise BiogleanError(f"{self.name} is for chemprot, not {self.corpus}: set relations.fast.with_drugprot")
        return {"encoder": f"encoders/{self.section.fast.encoder_for(self.corpus)}", "drugprot": "training/drugprot"}

    def arguments(self) -> dict[str, Any]:
        fast = self.section.fast
        return {"sizes": fast.network_for(self.corpus), "stage": fast.drugprot.first}


class DrugProtWithDevSpec(ModelSpec):
    name, task, load = "fast-drugprot-with-dev", "relations", FastSpec.load
    train = "bioglean.models.fast.drugprot:train_second"
    saw_selection = from_text = takes_tagger = True

    def inputs(self) -> Inputs:
        return {"model": f"models/{self.corpus}/{DrugProtSpec.name}/{self.run}", "drugprot": "training/drugprot"}

    def arguments(self) -> dict[str, Any]:
        return {"stage": self.section.fast.drugprot.second}


class FastStudentSpec(StudentSpec, DrugProtWithDevSpec):
    name, teacher, key = "fast-student", DrugProtWithDevSpec, "relations.fast.student"
    train = "bioglean.models.fast.student:train_student"
    home = "chemprot"

    def lacking(self) -> str:
        cause = f"{self.teacher.name}, which is off: set relations.fast.with_drugprot to true"
        return "" if self.section.fast.with_drugprot else cause

    def inputs(self) -> Inputs:
        return {**super().inputs(), "drugprot": "training/drugprot"}
