"""The one config: a preset, with the user's values laid over it, validated as a whole.

`python -m bioglean.jobs.config` prints its JSON schema.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)

from bioglean.corpora.corpus import JOINT, Corpus
from bioglean.corpora.literature.settings import Literature
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.settings import OwnCorpus
from bioglean.embeddings.settings import Embeddings
from bioglean.errors import BiogleanError
from bioglean.jobs.extraction.settings import Extract
from bioglean.jobs.faults import describe
from bioglean.jobs.runs import PRESET_FILES, Preset
from bioglean.models.registry import MODELS, by_name
from bioglean.paths import PROJECT, in_home
from bioglean.report.settings import Report
from bioglean.settings import Settings, among

#: Those whose sections list models. `entities` has the one tagger, and the linker.
TASKS = ("relations", "events", "concepts")


def _with_models(section: type[Settings]) -> Any:
    """A task's section, followed by the keys of its models."""
    own = dict.fromkeys(spec.settings for spec in MODELS if spec.section_name() == section.__name__.lower())
    bases = [settings for settings in reversed(own) if settings is not Settings]
    # The schema tells namesakes apart by their modules, and `__name__` differs when this file is run.
    return type(section.__name__, (*bases, section), {"__module__": "bioglean.jobs.config"})


def _models(task: str) -> Any:
    told = ", ".join(spec.told or spec.name for spec in MODELS if spec.task == task)
    return Field(default=[], description=f"Any of: {told}.")


@_with_models
class Relations(Settings):
    corpora: Annotated[list[str], among("relations corpora")] = ["chemprot", "gad"]
    models: Annotated[list[str], among("relations models")] = _models("relations")
    folds: PositiveInt | None = None
    """Run only this many folds of a cross-validated corpus. With null, all of them."""
    timing: Annotated[list[str], among("relations corpora")] = ["chemprot"]
    """The corpora on whose test split the models are timed. Only those also in `corpora` count."""


@_with_models
class Events(Settings):
    corpora: Annotated[list[str], among("events corpora")] = ["ge11"]
    models: Annotated[list[str], among("events models")] = _models("events")


@_with_models
class Concepts(Settings):
    corpora: Annotated[list[str], among("concepts corpora")] = []
    """One model learns from the published ones together. Each of your own has models of its own.

    A config that has no `concepts` section runs the preset's only if it runs `fast` on the corpus of `sentences`.
    """
    models: Annotated[list[str], among("concepts models")] = _models("concepts")
    folds: PositiveInt | None = None
    """Run only this many folds of a cross-validated corpus. With null, all of them."""
    sentences: Annotated[str, among("relations corpora")] | None = "chemprot"
    """Read the findings of this corpus's `fast`, or of its last follower, if the corpus is in `relations.corpora`."""


@_with_models
class Entities(Settings):
    corpora: Annotated[list[str], among("entities corpora")] = ["chemprot"]
    """Train a tagger on each that `fast` or `refine` runs on, and score that model on its mentions too.

    With a corpus of mentions among them, such as `biored`, those of the six common types share a tagger and a linker.
    """


class Config(Settings):
    preset: Preset = Preset.demo
    """The preset that supplies every value not given. Results go to results/<preset>."""
    mirror: Path | None = None
    """A folder of corpora that are not to be downloaded. The default is $BIOGLEAN_MIRROR."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    """`auto` is a GPU where PyTorch finds one. `cuda` stops a job that finds none. `cpu` asks for none."""
    checkpoint_seconds: NonNegativeFloat = 120.0
    """How often training saves its state."""
    seeds: Annotated[list[NonNegativeInt], among("seeds")] = Field(default=[1], min_length=1)
    """Every classifier and event model is trained once for each."""
    encoders: dict[str, str] = {"minilm": "sentence-transformers/all-MiniLM-L6-v2"}
    """Short names for Hugging Face models or folders. The other sections name an encoder by its key here."""
    corpora: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")], OwnCorpus] = {}
    """Your own corpora, by name. If there are any, only they are run, unless a task's `corpora` lists others."""
    literature: Literature = Literature()
    embeddings: Embeddings = Embeddings()
    relations: Relations = Relations()
    events: Events = Events()
    concepts: Concepts = Concepts()
    entities: Entities = Entities()
    extract: Extract = Extract()
    report: Report = Report()

    @property
    def all_corpora(self) -> dict[str, Corpus]:
        joint = Corpus(JOINT, "entities", selection="", scored=())
        return CORPORA | {JOINT: joint} | {name: own.corpus for name, own in self.corpora.items()}

    @property
    def joint(self) -> list[str]:
        """The corpora that share a tagger and a linker."""
        common = [name for name in self.entities.corpora if self.all_corpora[name].types]
        return common if any(CORPORA[name].of_mentions for name in common) else []

    @property
    def scored(self) -> list[str]:
        """The corpora on which this run scores a model."""
        names = {*self.relations.corpora, *self.events.corpora, *self.concepts.corpora, *self.joint}
        for spec in (spec(getattr(self, spec.task), spec.name, JOINT, "") for spec in MODELS if spec.shared):
            names.update(spec.scored_on() if names.intersection(spec.scored_on()) else ())
        return sorted(name for name in names if self.all_corpora[name].scored)

    @field_validator("mirror")
    @classmethod
    def _expand_mirror(cls, mirror: Path | None) -> Path | None:
        return mirror and in_home(mirror)

    @field_validator("encoders")
    @classmethod
    def _expand_encoders(cls, encoders: dict[str, str]) -> dict[str, str]:
        return {key: str(in_home(name)) if name.startswith("~") else name for key, name in encoders.items()}

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        if taken := sorted(self.corpora.keys() & {*CORPORA, JOINT}):
            raise ValueError(f"corpora: {taken[0]!r} is the name of a published corpus: choose another")
        if not self.joint and not any(getattr(self, task).corpora and getattr(self, task).models for task in TASKS):
            raise ValueError("there is nothing to run: give `relations`, `events` or `concepts` corpora and models")
        return self


def load_config(given: Mapping[str, Any], find: Callable[[str], Path] = (PROJECT / "config").joinpath) -> Config:
    """Lay `given` over its preset, and that over the defaults. Mappings merge key by key; lists are replaced.

    `find` gives the path of a preset's file from its name.
    """
    preset = str(given.get("preset", "demo"))
    if preset not in PRESET_FILES:
        raise BiogleanError(f"config: preset: {preset!r} is not one of {', '.join(PRESET_FILES)}")
    defaults = Config.model_construct().model_dump()
    values = _overlay(defaults, yaml.safe_load(find(PRESET_FILES[preset]).read_bytes()))
    if own := _own_tasks(given.get("corpora")):
        values = _overlay(values, {task: {"corpora": [name for name in own if own[name] == task]} for task in TASKS})
    tagged, values = values["entities"]["corpora"], _overlay(values, given)
    with suppress(TypeError):  # what is malformed is left to validation
        if (
            not own
            and "concepts" not in given
            and not _from_text(values["relations"], [values["concepts"]["sentences"]])
        ):
            values["concepts"] = values["concepts"] | {"corpora": []}  # the preset's go with their sentence model
        _drop_idle_mentions(values, tagged)
    values["mirror"] = values["mirror"] or os.environ.get("BIOGLEAN_MIRROR") or None
    try:
        return Config.model_validate(values, context=_names(values))
    except ValidationError as error:
        raise BiogleanError("\n".join(describe(fault, defaults) for fault in error.errors())) from None


def schema_text() -> str:
    return json.dumps(Config.model_json_schema(), indent=1) + "\n"


def _drop_idle_mentions(values: dict[str, Any], tagged: list[str]) -> None:
    """A preset's corpora of mentions serve the models that read the joint tagger, and are not run where none is."""
    serves = _from_text(values["relations"], tagged) or _from_text(values["concepts"], tagged)
    serves |= _from_text(values["events"], values["events"]["refine"]["joint"]["scored"])
    serves |= values["entities"]["student"] is not None or values["events"]["refine"]["student"] is not None
    if values["entities"]["corpora"] == tagged and not serves:
        values["entities"] = values["entities"] | {"corpora": [c for c in tagged if not CORPORA[c].of_mentions]}


def _from_text(section: Mapping[str, Any], corpora: list[str]) -> bool:
    """Whether a model that can start from bare text runs on one of these."""
    readers = {spec.name for spec in MODELS if spec.from_text}
    return bool(set(corpora) & set(section["corpora"]) and readers & set(section["models"]))


def _own_tasks(corpora: Any) -> dict[str, Any]:
    """The task of each of the user's corpora. What is malformed is left to validation."""
    given = corpora.items() if isinstance(corpora, Mapping) else ()
    return {name: own.get("task", "relations") for name, own in given if isinstance(own, Mapping)}


def _names(values: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """For `among`: the names of each kind, each with how a message tells of it."""
    encoders = list(map(str, values["encoders"])) if isinstance(values["encoders"], Mapping) else []
    tasks = {name: corpus.task for name, corpus in CORPORA.items()} | _own_tasks(values["corpora"])
    pairs = [name for name, corpus in CORPORA.items() if corpus.one_pair]
    names = {"encoders": {key: key for key in encoders}, "entities corpora": {c: c for c in tasks if c not in pairs}}
    names["own corpora"] = {name: str(name) for name in _own_tasks(values["corpora"])}
    names["published events corpora"] = {name: name for name in CORPORA if tasks[name] == "events"}
    for task in TASKS:
        names[f"{task} corpora"] = {name: str(name) for name in tasks if tasks[name] == task}
        names[f"{task} models"] = {name: s.told or name for name, s in by_name(encoders).items() if s.task == task}
    return names


def _overlay(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in top.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _overlay(base[key], value) if nested else value
    return merged


if __name__ == "__main__":
    print(schema_text(), end="")
