"""A variant's rs number, where the text gives it."""

import re
from collections.abc import Iterable

from bioglean.document import Document, Entity
from bioglean.models.linker.terms import said

_RS = r"\b[Rr][Ss] ?#?(\d{2,12})\b"
_WITHIN = re.compile(_RS)
#: `C677T (rs1801133)`, `C677T polymorphism (dbSNP rs1801133)`, and `rs1801133 (C677T)`.
_AFTER = re.compile(
    rf"(?: (?:polymorphism|variant|SNP|mutation|allele))? ?(?:[(\[](?:(?:db)?SNP:? )?{_RS}[)\];]|[,;/:] ?{_RS}[)\]])"
)
_BEFORE = re.compile(rf"(?:{_RS} ?[(\[]|[(\[]{_RS}[,;/:] ?|{_RS} )\Z")
_ALONE = re.compile(r"[ACGT] ?[/>] ?[ACGT]")


def rs_numbers(document: Document, mentions: Iterable[Entity]) -> list[tuple[str, ...]]:
    """For the mentions of one variant. What one is given holds for all, unless they disagree or it is just `A/G`."""
    mentions = list(mentions)
    found = [_of(document.text, mention) for mention in mentions]
    distinct = set(filter(None, found))
    return [*distinct] * len(found) if len(distinct) == 1 and not _ALONE.fullmatch(mentions[0].text) else found


def _of(text: str, mention: Entity) -> tuple[str, ...]:
    numbers = _WITHIN.findall(said(mention))
    if not numbers:
        near = _AFTER.match(text, mention.end) or _BEFORE.search(text, max(mention.start - 20, 0), mention.start)
        numbers = list(filter(None, near.groups())) if near else []
    return tuple(f"dbSNP:rs{number}" for number in dict.fromkeys(numbers))
