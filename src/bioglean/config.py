"""The one config: a preset, with the user's values laid over it, validated as a whole."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args

import yaml
from pydantic import Field, NonNegativeInt, ValidationError

from bioglean.corpora.literature.settings import Literature
from bioglean.embeddings.settings import Embeddings
from bioglean.errors import BiogleanError
from bioglean.events.settings import Events
from bioglean.relations.settings import Relations
from bioglean.report.settings import Report
from bioglean.settings import Settings

Preset = Literal["demo", "cpu", "paper"]
PRESET_FILES = {"demo": "config.yaml", "cpu": "cpu.yaml", "paper": "paper.yaml"}


class Config(Settings):
    preset: Preset = "demo"
    """The preset that supplies every value not given. Results go to results/<preset>."""
    mirror: Path | None = None
    """A folder of corpora that are not to be downloaded. The default is $BIOGLEAN_MIRROR."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    seeds: list[NonNegativeInt] = Field(default=[1], min_length=1)
    encoders: dict[str, str] = {}
    """Short names for Hugging Face models or folders. The other sections name an encoder by its key here."""
    literature: Literature = Literature()
    embeddings: Embeddings = Embeddings()
    relations: Relations = Relations()
    events: Events = Events()
    report: Report = Report()


def load_config(given: Mapping[str, Any], presets: Path) -> Config:
    preset = given.get("preset", "demo")
    if preset not in get_args(Preset):
        raise BiogleanError(f"config: preset: {preset!r} is not one of {', '.join(PRESET_FILES)}")
    values = _overlay(yaml.safe_load((presets / PRESET_FILES[preset]).read_bytes()), given)
    values["mirror"] = values.get("mirror") or os.environ.get("BIOGLEAN_MIRROR") or None
    try:
        return Config.model_validate(_overlay(Config().model_dump(), values))
    except ValidationError as error:
        raise BiogleanError(str(error)) from None


def _overlay(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in top.items():
        nested = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _overlay(base[key], value) if nested else value
    return merged
