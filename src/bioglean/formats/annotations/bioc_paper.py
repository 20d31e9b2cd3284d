"""What BioC's infons say of a paper and its parts, as PMC's and PubTator's exports and our own spell them."""

import json
import re
from contextlib import suppress
from typing import Any

from bioglean.document import Part
from bioglean.formats.citation import citation

#: The metadata that is not text. An infon is, and so holds it as JSON.
_KINDS = {"year": int, "publication_types": list, "retracted": bool, "retracts": list}
_PARTS = {
    **{part.value: part for part in Part},
    **dict.fromkeys(["discuss", "concl"], Part.discussion),
    "front": Part.title,
    "intro": Part.introduction,
    "fig": Part.caption,
    "ref": Part.references,
}
#: PubTator gives the journal as "Blood. 2012 Mar 19;14(2):50. doi: 10.1000/x."
_DATED = re.compile(r"[.;] ?(?=\d{4}\b)")
_PMID = re.compile(r"[1-9]\d{4,7}")


def part_of(kind: str, section_type: str) -> str | None:
    """By a passage's infons `type`, like `fig_caption`, and `section_type`, like `FIG`."""
    kind, section_type = kind.lower(), section_type.lower()
    if kind.endswith("caption") and section_type != "ref":
        return Part.caption.value
    if section_type:
        return _PARTS.get(section_type, Part.body).value
    part = _PARTS.get(kind) or (_PARTS.get(kind.partition("_")[0]) if not kind.startswith("title") else None)
    return part and part.value


def paper(record: dict[str, Any], front: dict[str, Any], title: str) -> tuple[str, dict[str, Any]]:
    """The id and the metadata. `front` is the first passage's infons, and loses those that are used."""
    name = str(record["id"]).strip()

    def field(*keys: str) -> str:
        values = [*(front.pop(key, None) for key in keys), *map(record.get, keys)]
        return str(next(filter(None, values), ""))

    journal, *rest = _DATED.split(source := field("journal"), maxsplit=1)
    pmid, pmcid = field("article-id_pmid", "pmid"), field("article-id_pmc", "pmcid")
    doi, date = field("article-id_doi", "doi") or source.rstrip(". "), field("year", "date") or "".join(rest)
    known = citation(pmid, pmcid, doi, date, journal, title=title)
    if known.get("pmcid") == f"PMC{name}" and known.get("pmid") != name:
        name = known["pmcid"]
    own = {key: from_infon(key, value) for key, value in (record.get("infons") or {}).items()}
    return name, named_pmid(name) | known | own


def named_pmid(name: str) -> dict[str, Any]:
    """In BioC and PubTator, a number is the PMID. But one of under five digits is more often a corpus's own count."""
    return {"pmid": name} if _PMID.fullmatch(name) else {}


def to_infon(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def from_infon(key: str, value: Any) -> Any:
    if key in _KINDS and isinstance(value, str):
        with suppress(ValueError, RecursionError):
            if type(typed := json.loads(value)) is _KINDS[key]:
                return typed
    return value
