"""What the workflow, the report and `load` know of a model. Planning imports this, so it imports nothing heavy."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from bioglean.corpora.corpus import JOINT
from bioglean.errors import BiogleanError
from bioglean.settings import Settings

#: Paths below `results/<preset>`, by the names of the parameters that take them.
Inputs = Mapping[str, str | list[str]]


class Resources(NamedTuple):
    """For a job's first try on a cluster. Jobs of a higher priority start first."""

    megabytes: int
    minutes: int
    gpu: bool = True
    priority: int = 0


@dataclass(frozen=True)
class ModelSpec:
    """A subclass describes a model, and an instance is one run of it."""

    #: The config's section for the model's task.
    section: Any
    model: str
    corpus: str
    run: str

    name: ClassVar[str]
    #: `relations`, `events`, `concepts`, `entities` or `ids`.
    task: ClassVar[str]
    #: A `module:function`. It gets `inputs` and `arguments`, and those that it names of `corpus`, `selection`, `load`,
    #: `run` and `out`. A tagger or linker gets `corpora` for the first two. What is held out is gone from them.
    #: It writes the folder `out`, with a manifest whose kind is the task.
    train: ClassVar[str]
    #: Likewise. It gets the folder, `device` and `plain`, and gives an object with `extract`.
    load: ClassVar[str]
    #: What tells its manifest from others of the task, if that is not its name as the `method`.
    marks: ClassVar[Mapping[str, Any]] = {}
    #: These fields join the task's section of the config.
    settings: ClassVar[type[Settings]] = Settings
    #: How the config's `models` names it, if that is not by `name`.
    told: ClassVar[str] = ""
    training: ClassVar[Resources] = Resources(6000, 480)
    prediction: ClassVar[Resources] = Resources(3000, 15)
    #: If not, it is trained with the first seed alone.
    seeded: ClassVar[bool] = True
    #: Whether it is in the target `recommended`, and leads its part of the report.
    recommended: ClassVar[bool] = False
    #: Whether it is also scored on a tagger's mentions.
    from_text: ClassVar[bool] = False
    #: Whether its training also gets the corpus's `tagger`.
    takes_tagger: ClassVar[bool] = False
    #: Whether it has learnt from the selection split, and so is not scored on that.
    saw_selection: ClassVar[bool] = False
    #: Whether one run, which lies under `joint` and learns from `corpora` alone, serves all those it is `scored_on`.
    shared: ClassVar[bool] = False
    #: Whether its `predict` takes a number of steps.
    stepped: ClassVar[bool] = False
    #: If not, it has another model's network, and so that one's speed.
    timed: ClassVar[bool] = True
    #: The subfolders that hold its networks, if it has several. One that models share has a name for the report.
    parts: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def names(cls, encoders: Collection[str]) -> Collection[str]:
        return [cls.name]

    @classmethod
    def section_name(cls) -> str:
        return "entities" if cls.task == "ids" else cls.task

    def check(self) -> None:
        """Raise `BiogleanError` if the config does not allow this run."""

    def corpora(self) -> list[str]:
        """Several that it learns from together. Training gets them as `corpora`."""
        return []

    def scored_on(self) -> list[str]:
        """If it is `shared`: the corpora on all of which it is scored, wherever it runs on one."""
        return []

    def inputs(self) -> Inputs:
        """What training reads besides the corpus."""
        return {}

    def arguments(self) -> dict[str, Any]:
        """All else that decides the trained model. A change here trains it again."""
        return {}

    def shortcuts(self) -> Inputs:
        """What `load` also gets in the workflow's predictions, to save time."""
        return {}

    def followers(self) -> list[str]:
        """The models that run on a corpus whenever this one does."""
        return []

    def steps(self) -> list[int]:
        """The numbers of steps to score an event model with. With none, its scores name no steps."""
        return []

    def usual_steps(self) -> int | None:
        """The number to time it with and to submit."""
        return None

    def reported(self) -> Mapping[str, str]:
        """More files for the report, by their kind."""
        return {}


class StudentSpec(ModelSpec):
    """A small model that learns from a large one's answers. It runs beside that, and ships in its place.

    A subclass has its teacher's spec as its second base.
    """

    teacher: ClassVar[type[ModelSpec]]
    #: Where the config has its settings. With null there, it is off.
    key: ClassVar[str]
    #: The corpus under which both lie.
    home: ClassVar[str] = JOINT
    training = Resources(12000, 480, priority=1)

    @property
    def asked(self) -> Settings | None:
        return attrgetter(self.key.partition(".")[2])(self.section)

    def lacking(self) -> str:
        """If its section leaves it without its teacher: why, and the remedy."""
        return ""

    def check(self) -> None:
        if not self.asked:
            raise BiogleanError(f"config: {self.name} is off: give {self.key} its settings, or {{}} for the defaults")
        super().check()

    def inputs(self) -> Inputs:
        return {"model": f"models/{self.corpus}/{self.teacher.name}/{self.run}", "literature": "literature/text"}

    def arguments(self) -> dict[str, Any]:
        return {"settings": self.asked}
