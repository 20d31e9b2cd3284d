"""What `bioglean init` writes: a preset's config, with every setting and what it means."""

import math
import textwrap
from collections.abc import Iterator
from pathlib import Path

import yaml

from bioglean.errors import InputError
from bioglean.files import ABSENT, atomic
from bioglean.jobs.config import load_config
from bioglean.paths import PROJECT
from bioglean.settings import Settings

_SLURM_PROFILE = Path("profiles/slurm/config.yaml")
_HEADER = """\
# bioglean's settings. `bioglean run` reads this file from the current folder.
# These are the values of the {preset} preset. Edit any; a line that you delete takes the preset's value.
# To start from another preset, delete this file and run `bioglean init --preset NAME`.
"""


def write_starter(config: Path, preset: str, slurm: bool) -> list[Path]:
    """Write those of the config and the SLURM profile that are not there yet."""
    texts = {config: commented_config(preset)}
    if slurm:
        texts[_SLURM_PROFILE] = (PROJECT / _SLURM_PROFILE).read_text(encoding="utf-8")
    new = [path for path in texts if not path.exists()]
    if not new:
        raise InputError(list(texts)[-1], "this exists already; move or delete it to start again")
    for path in new:
        with atomic(path, ABSENT) as draft:
            draft.write_text(texts[path], encoding="utf-8")
    return new


def commented_config(preset: str) -> str:
    config = load_config({"preset": preset}).model_copy(update={"mirror": None})
    return _HEADER.format(preset=preset) + "".join(f"{line}\n" for line in _lines(config, ""))


def _lines(section: Settings, indent: str) -> Iterator[str]:
    values = section.model_dump(mode="json")
    for name, field in type(section).model_fields.items():
        inner = getattr(section, name)
        if not indent:
            yield ""
        about = field.description or (type(inner).__doc__ if isinstance(inner, Settings) and indent else None)
        yield from textwrap.wrap(about or "", 120, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
        if isinstance(inner, Settings):
            yield f"{indent}{name}:"
            yield from _lines(inner, indent + "  ")
        else:
            pair = yaml.safe_dump({name: values[name]}, default_flow_style=True, sort_keys=False, width=math.inf)
            yield indent + pair.strip()[1:-1]
