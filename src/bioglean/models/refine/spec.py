"""`refine` on one corpus, on several together, going on from those to one more, and the student."""

from typing import Any

from bioglean.corpora.corpus import JOINT
from bioglean.errors import BiogleanError
from bioglean.models.refine.settings import ARCHITECTURE, Joint, Network, Section
from bioglean.models.spec import Inputs, ModelSpec, Resources, StudentSpec
from bioglean.paths import parse_run, run_name

_KEY = "events.refine.joint"


class RefineSpec(ModelSpec):
    name, task, settings, marks = "refine", "events", Section, {"architecture": ARCHITECTURE}
    train = "bioglean.models.refine.training:train_refine"
    load = "bioglean.models.refine.extractor:RefineExtractor.load"
    training = Resources(6000, 480, priority=1)
    recommended = from_text = True

    def inputs(self) -> Inputs:
        return {"encoder": f"encoders/{self.section.refine.encoder}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.refine.model_dump(include=set(Network.model_fields))}

    def followers(self) -> list[str]:
        asked = {JointSpec.name: self.section.refine.joint.scored, FromJointSpec.name: self.section.refine.from_joint}
        return [name for name, corpora in asked.items() if self.corpus in corpora]


class JointSpec(ModelSpec):
    name, task, load, training = "refine-joint", "events", RefineSpec.load, RefineSpec.training
    train = "bioglean.models.refine.training:train_joint"
    shared, from_text, timed = True, True, False

    def corpora(self) -> list[str]:
        return list(self.section.refine.joint.corpora)

    def scored_on(self) -> list[str]:
        return list(self.section.refine.joint.scored)

    def check(self) -> None:
        if not self.corpora():
            raise BiogleanError(f"config: {self.name} has nothing to learn from: list {_KEY}.corpora")
        if self.corpus not in (JOINT, *self.scored_on()):
            raise BiogleanError(f"config: to score {self.name} on {self.corpus}, list that in {_KEY}.scored")

    def inputs(self) -> Inputs:
        return {"encoder": f"encoders/{self.section.refine.encoder}"}

    def arguments(self) -> dict[str, Any]:
        settings = self.section.refine.joint.model_dump(include=set(Joint.model_fields))
        return {"scored": [name for name in self.corpora() if name in self.scored_on()], "settings": settings}


class FromJointSpec(ModelSpec):
    name, task, load, training = "refine-from-joint", "events", RefineSpec.load, RefineSpec.training
    train = "bioglean.models.refine.training:train_from_joint"
    from_text, timed = True, False

    def corpora(self) -> list[str]:
        return list(self.section.refine.joint.corpora)

    def check(self) -> None:
        if not self.corpora():
            raise BiogleanError(f"config: {self.name} has no joint model to go on from: list {_KEY}.corpora")
        if self.corpus in self.corpora() and self.corpus not in self.section.refine.joint.scored:
            cause = f"{self.name} is scored on the dev set of {self.corpus}, which {JointSpec.name} would learn from"
            raise BiogleanError(f"config: {cause}: list {self.corpus} in {_KEY}.scored")

    def inputs(self) -> Inputs:
        return {"model": f"models/{JOINT}/{JointSpec.name}/{run_name(parse_run(self.run)[0])}"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.section.refine.further}


class RefineStudentSpec(StudentSpec, JointSpec):
    name, teacher, key = "refine-student", JointSpec, "events.refine.student"
    train = "bioglean.models.refine.student:train_student"
    takes_tagger = True

    def lacking(self) -> str:
        return "" if self.corpora() else f"{JointSpec.name}, which has no corpora: list {_KEY}.corpora"
