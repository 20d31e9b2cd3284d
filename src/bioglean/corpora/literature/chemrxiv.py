"""ChemRxiv's abstracts, from Crossref, which has one work for each version of a preprint.

A Crossref cursor expires within minutes, and moves on with every request, even one whose reply was lost. So the works
are listed a year at a time, each year is checked against Crossref's own count, and a year is a part.
"""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from bioglean.corpora.literature.client import Client, DownloadError
from bioglean.corpora.literature.records import RETRACTED, Record, read_part
from bioglean.corpora.literature.shard import Shard, resumable_parts
from bioglean.formats.articles.markup import fragment_text, titled

_FIRST_YEAR = 2017
_LISTING_ATTEMPTS = 4
_EXPIRED = (400, 404)
_VERSION = re.compile(r"(.*?)(?:[-./]v(\d{1,3}))?")  # chemrxiv.123.v2, chemrxiv-2023-abcde-v2 or chemrxiv.123/v2
_WITHDRAWN_TITLE = re.compile(r"\W*(withdrawn|retracted)\s*[:\]]", re.IGNORECASE)
_WITHDRAWALS = {"retraction", "withdrawal", "removal"}
log = logging.getLogger(__name__)


def download_chemrxiv(shard: Shard, checkpoints: Path, output: Path) -> None:
    """Take the newest version of each preprint, newest year first, until the limit is met."""
    client = shard.client()
    with resumable_parts(shard, checkpoints, output) as parts:
        seen = {record.id for name in parts.names for record in read_part(parts.folder / name)}
        for year in map(str, range(date.today().year, _FIRST_YEAR - 1, -1)):
            if year not in parts.names and parts.room != 0:
                parts.add(year, _newest(_list_year(client, shard.url, year), seen))


def _list_year(client: Client, url: str, year: str) -> Iterable[tuple[int, Record]]:
    query = {
        "rows": "1000",
        "filter": f"type:posted-content,from-created-date:{year}-01-01,until-created-date:{year}-12-31",
    }
    found: dict[str, tuple[int, Record]] = {}
    for _ in range(_LISTING_ATTEMPTS):
        for total, works in _pages(client, url, query):
            found |= {work["DOI"]: _version(work) for work in works}
            if len(found) >= total:
                return found.values()
        log.warning("%s: the listing ended after %d of %d works", year, len(found), total)
    raise client.failure(url, f"the listing of {year} keeps ending early, with {len(found)} of {total} works")


def _pages(client: Client, url: str, query: dict[str, str]) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """The total and the works of each page, up to an empty one or the cursor's expiry."""
    cursor = "*"
    while cursor:
        try:
            page = json.loads(client.get(url, query | {"cursor": cursor}))["message"]
            total, works = page["total-results"], page["items"]
        except DownloadError as error:
            if cursor != "*" and error.status in _EXPIRED:
                return
            raise
        except (ValueError, KeyError, TypeError):
            raise client.failure(url, "the reply is not a Crossref list of works") from None
        yield total, works
        cursor = page.get("next-cursor") if works else ""


def _version(work: dict[str, Any]) -> tuple[int, Record]:
    match = _VERSION.fullmatch(work["DOI"].lower())
    assert match
    title, abstract = fragment_text(" ".join(work.get("title") or [])), fragment_text(work.get("abstract") or "")
    dropped = None if abstract else "no abstract"
    if _WITHDRAWN_TITLE.match(title) or any(each.get("type") in _WITHDRAWALS for each in work.get("updated-by", [])):
        dropped = RETRACTED
    return int(match[2] or 1), Record(f"DOI:{match[1]}", (titled(title, abstract),), dropped=dropped)


def _newest(versions: Iterable[tuple[int, Record]], seen: set[str | None]) -> Iterator[Record]:
    for _, record in sorted(versions, key=lambda version: (version[1].id, -version[0])):
        if record.dropped:
            yield record
        else:
            yield record._replace(dropped="older version") if record.id in seen else record
            seen.add(record.id)
