"""The base of every section of the config."""

from pydantic import BaseModel, ConfigDict


class Settings(BaseModel):
    """Refuses unknown keys, and turns attribute docstrings into the schema's descriptions."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)
