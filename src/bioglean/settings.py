"""The base of every section of the config, and the names that one section uses and another defines."""

from collections import Counter
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo


class Settings(BaseModel):
    """Refuses unknown keys, and turns attribute docstrings into the schema's descriptions."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)


def among(kind: str) -> AfterValidator:
    """Checks a name, or each of a list or mapping. `load_config` gives each kind's names, and how to tell of them."""

    def check(value: Any, info: ValidationInfo) -> Any:
        known = (info.context or {}).get(kind)
        for name, count in Counter([value] if isinstance(value, str) else list(value)).items():
            if known is not None and name not in known:
                raise ValueError(f"{name!r} is not one of {', '.join(dict.fromkeys(known.values()))}")
            if count > 1:
                raise ValueError(f"{name!r} is listed twice")
        return value

    return AfterValidator(check)


EncoderKey = Annotated[str, among("encoders")]
