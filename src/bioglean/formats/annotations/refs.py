"""Several database ids in one field, as PubTator and its BioC export write them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bioglean.formats.losses import Losses

_NO_ID = {"", "-", "-1", "None"}
# BC5CDR lists ids with bars. In BioRED, bars lie within one id: c|DEL|1314_1328|
_BARRED = re.compile(r"(?:\w+:)?[A-Z]*-?\d+(?:\|(?:\w+:)?[A-Z]*-?\d+)+")


@lru_cache(maxsize=1024)
def split_refs(field: str) -> tuple[str, ...]:
    parts = (part.strip() for part in re.split("[,;]", field))
    refs = (ref for part in parts for ref in (part.split("|") if _BARRED.fullmatch(part) else [part]))
    return tuple(ref for ref in refs if ref not in _NO_ID)


def join_refs(refs: Sequence[str], losses: Losses) -> str:
    field = ",".join(refs)
    losses.changed["database ids that will read back as others"] += split_refs(field) != tuple(refs)
    return field
