"""The config as a report may show it. The Snakefile imports this module, so it imports nothing heavy."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

_NO_PART = ("mirror", "device", "checkpoint_seconds", "extract")


def shown_config(config: Mapping[str, Any]) -> dict[str, Any]:
    """A JSON dump of the config, less what plays no part in a result, and the secrets that an address can hold."""
    return {key: _public(value) for key, value in config.items() if key not in _NO_PART}


def _public(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _public(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_public(inner) for inner in value]
    if isinstance(value, str) and "://" in value:
        address = urlsplit(value)
        return address._replace(netloc=address.netloc.rpartition("@")[2], query="", fragment="").geturl()
    return value
