"""The one config: a preset, with the user's values laid over it, validated as a whole.

`python -m bioglean.jobs.config` prints its JSON schema.
"""

import json
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field, NonNegativeFloat, NonNegativeInt, ValidationError, field_validator, model_validator

from bioglean.corpora.literature.settings import Literature
from bioglean.corpora.registry import CORPORA, Corpus, own_corpus
from bioglean.corpora.settings import OwnCorpus
from bioglean.embeddings.settings import Embeddings
from bioglean.errors import BiogleanError
from bioglean.extraction.settings import Extract
from bioglean.models.events.settings import Events
from bioglean.models.relations.settings import EMBEDDINGS, FLOORS, Relations
from bioglean.models.tagger.settings import Entities
from bioglean.paths import PROJECT, in_home
from bioglean.report.settings import Report
from bioglean.settings import Settings

_TASKS = ("relations", "events")
PRESET_FILES = {"demo": "config.yaml", "cpu": "cpu.yaml", "paper": "paper.yaml"}


class Config(Settings):
    preset: Literal["demo", "cpu", "paper"] = "demo"
    """The preset that supplies every value not given. Results go to results/<preset>."""
    mirror: Path | None = None
    """A folder of corpora that are not to be downloaded. The default is $BIOGLEAN_MIRROR."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    """`auto` is a GPU where PyTorch finds one. `cuda` stops a job that finds none. `cpu` asks for none."""
    checkpoint_seconds: NonNegativeFloat = 120.0
    """How often training saves its state."""
    seeds: list[NonNegativeInt] = Field(default=[1], min_length=1)
    """Every classifier and event model is trained once for each."""
    encoders: dict[str, str] = {"minilm": "sentence-transformers/all-MiniLM-L6-v2"}
    """Short names for Hugging Face models or folders. The other sections name an encoder by its key here."""
    corpora: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")], OwnCorpus] = {}
    """Your own corpora, by name. If there are any, only they are run, unless `relations` or `events` lists others."""
    literature: Literature = Literature()
    embeddings: Embeddings = Embeddings()
    relations: Relations = Relations()
    events: Events = Events()
    entities: Entities = Entities()
    extract: Extract = Extract()
    report: Report = Report()

    @property
    def all_corpora(self) -> dict[str, Corpus]:
        return CORPORA | {name: own_corpus(own.task, own.folds) for name, own in self.corpora.items()}

    @field_validator("mirror")
    @classmethod
    def _expand_mirror(cls, mirror: Path | None) -> Path | None:
        return mirror and in_home(mirror)

    @field_validator("encoders")
    @classmethod
    def _expand_encoders(cls, encoders: dict[str, str]) -> dict[str, str]:
        return {key: str(in_home(name)) if name.startswith("~") else name for key, name in encoders.items()}

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        """Check the names that one section uses and another defines."""
        if taken := sorted(self.corpora.keys() & CORPORA.keys()):
            raise ValueError(f"corpora: {taken[0]!r} is the name of a published corpus: choose another")
        relation_corpora, event_corpora = (
            [name for name, corpus in self.all_corpora.items() if corpus.task == task] for task in _TASKS
        )
        relations, events = self.relations, self.events
        _check_list("seeds", self.seeds, self.seeds)
        _check_list("relations.corpora", relations.corpora, relation_corpora)
        _check_list("relations.timing", relations.timing, relation_corpora)
        _check_list("relations.bilstm_epochs", relations.bilstm_epochs, relation_corpora)
        joined = [model for model in relations.models if "+" in model]  # their section has checked these
        _check_list("relations.models", relations.models, ["fast", *FLOORS, *EMBEDDINGS, *self.encoders, *joined])
        _check_list("embeddings.context.encoder", [self.embeddings.context.encoder], self.encoders)
        _check_list("events.corpora", events.corpora, event_corpora)
        _check_list("events.models", events.models, events.models)
        _check_list("events.encoder", [events.encoder], self.encoders)
        _check_list("events.refine.encoder", [events.refine.encoder], self.encoders)
        _check_list("relations.fast.by_corpus", relations.fast.by_corpus, relation_corpora)
        _check_list("relations.fast.with_dev", relations.fast.with_dev, relation_corpora)
        _check_list("relations.fast", set(map(relations.fast.encoder_for, ["", *relation_corpora])), self.encoders)
        masked = [name for name, corpus in CORPORA.items() if corpus.format == "gad"]  # these have no names to learn
        _check_list("entities.corpora", self.entities.corpora, [c for c in self.all_corpora if c not in masked])
        _check_list("entities.tagger.encoder", [self.entities.tagger.encoder], self.encoders)
        if not (relations.corpora and relations.models) and not (events.corpora and events.models):
            raise ValueError("there is nothing to run: give `relations` or `events` both corpora and models")
        return self


def load_config(given: Mapping[str, Any], find: Callable[[str], Path] = (PROJECT / "config").joinpath) -> Config:
    """Lay `given` over its preset, and that over the defaults. Mappings merge key by key; lists are replaced.

    `find` gives the path of a preset's file from its name.
    """
    preset = str(given.get("preset", "demo"))
    if preset not in PRESET_FILES:
        raise BiogleanError(f"config: preset: {preset!r} is not one of {', '.join(PRESET_FILES)}")
    defaults = Config().model_dump()
    values = _overlay(defaults, yaml.safe_load(find(PRESET_FILES[preset]).read_bytes()))
    values = _overlay(_overlay(values, _own_only(given.get("corpora"))), given)
    values["mirror"] = values["mirror"] or os.environ.get("BIOGLEAN_MIRROR") or None
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        raise BiogleanError("\n".join(_describe(fault, defaults) for fault in error.errors())) from None


def schema_text() -> str:
    return json.dumps(Config.model_json_schema(), indent=1) + "\n"


def _own_only(corpora: Any) -> dict[str, Any]:
    """Each task's list of corpora, where the user has named their own. What is malformed is left to validation."""
    if not (corpora and isinstance(corpora, Mapping) and all(isinstance(own, Mapping) for own in corpora.values())):
        return {}
    tasks = {name: own.get("task", "relations") for name, own in corpora.items()}
    return {task: {"corpora": [name for name in tasks if tasks[name] == task]} for task in _TASKS}


def _overlay(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in top.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _overlay(base[key], value) if nested else value
    return merged


def _check_list(key: str, names: Iterable[Any], allowed: Collection[Any]) -> None:
    seen = set()
    for name in names:
        if name not in allowed:
            raise ValueError(f"{key}: {name!r} is not one of {', '.join(allowed)}")
        if name in seen:
            raise ValueError(f"{key}: {name!r} is listed twice")
        seen.add(name)


def _describe(fault: Mapping[str, Any], defaults: Mapping[str, Any]) -> str:
    cause = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        *sections, key = fault["loc"]
        for section in sections:
            defaults = defaults.get(section) or {}
        close = get_close_matches(key.lower(), list(defaults), n=1)
        cause = f"unknown key; did you mean {close[0]}?" if close else "unknown key"
    elif fault["type"] not in ("value_error", "missing"):
        cause += f", not {fault['input']!r}"
    return ": ".join(filter(None, ["config", ".".join(map(str, fault["loc"])), cause]))


if __name__ == "__main__":
    print(schema_text(), end="")
