"""The formats' names, as `--from`, `--to` and the config take them."""

from enum import StrEnum
from typing import TYPE_CHECKING

from bioglean.formats.registry import INPUTS, OUTPUTS

if TYPE_CHECKING:
    InputFormat = str
    OutputFormat = str
else:
    InputFormat = StrEnum("InputFormat", {name: name for name in INPUTS})
    OutputFormat = StrEnum("OutputFormat", {name: name for name in OUTPUTS})
