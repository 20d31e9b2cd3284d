"""Full text from PMC's open-access bucket on S3: for each version of an article, a JSON file and a JATS file."""

import json
import logging
import re
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, islice
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from lxml import etree

from bioglean.corpora.exclusion import paper_id
from bioglean.corpora.literature.client import DownloadError
from bioglean.corpora.literature.records import RETRACTED, Record
from bioglean.corpora.literature.shard import Shard, resumable_parts
from bioglean.formats.articles.jats import jats_front
from bioglean.formats.articles.markup import CLOSED, blocks, text_of, titled

#: The shards deal these out, so that each lists only its own keys. Every PMC id has at least three digits.
PREFIXES = [f"PMC{digits}" for digits in range(100, 1000)]
PART_ARTICLES = 500
#: The code of an author manuscript outside the open-access subset: free to mine, but under no open licence.
_MINING_ONLY = "TDM"
_CONNECTIONS = 4
_KEY = re.compile(r"metadata/(PMC\d+)\.(\d+)\.json")
log = logging.getLogger(__name__)

#: An article's id, and the numbers of its versions.
Article = tuple[str, list[int]]


def download_pmc(shard: Shard, licenses: Collection[str] | None, checkpoints: Path, output: Path) -> None:
    """Take the shard's articles in the bucket's order. A part is named after its last article, where a job resumes."""
    bucket = _Bucket(shard, licenses)
    with (
        resumable_parts(shard, checkpoints, output, depends_on=sorted(licenses or ())) as parts,
        ThreadPoolExecutor(_CONNECTIONS) as pool,
    ):
        articles = bucket.articles(after=max(parts.names, default=""))
        while parts.room != 0 and (batch := list(islice(articles, min(PART_ARTICLES, parts.room or PART_ARTICLES)))):
            last, _ = batch[-1]
            parts.add(last, pool.map(bucket.record, batch))


def read_jats(body: bytes) -> tuple[str, ...]:
    """One line for the title and abstract, as PubMed's copy has them, and one for each paragraph of the body."""
    root = etree.fromstring(body, etree.XMLParser(**CLOSED))
    title, abstracts = jats_front(root)
    main, *others = [text_of(abstract) for abstract in abstracts] or [""]
    lines = [*others, *(line for part in root.iterfind("body") for _, line in blocks(part, {"p"}))]
    return (titled(title, main), *filter(None, lines)) if main or any(lines) else ()


class _Bucket:
    def __init__(self, shard: Shard, licenses: Collection[str] | None) -> None:
        self._shard, self._licenses, self._client = shard, licenses, shard.client()

    def articles(self, after: str) -> Iterator[Article]:
        """The shard's articles that come after an id. Keys are in order, so an article's versions come together."""
        for prefix in self._shard.share(PREFIXES):
            if prefix >= after[: len(prefix)]:
                keys = filter(None, map(_KEY.fullmatch, self._keys(prefix, after)))
                for name, versions in groupby(keys, key=lambda key: key[1]):
                    yield name, [int(key[2]) for key in versions]

    def record(self, article: Article) -> Record:
        name, versions = article
        try:
            return self._read(name, [self._metadata(name, version) for version in sorted(versions, reverse=True)])
        except DownloadError as error:
            if error.status != 404:
                raise
            log.warning("%s is listed, but one of its files is gone", name)
            return Record(dropped="no longer there")
        except etree.XMLSyntaxError as error:
            log.warning("%s: malformed XML: %s", name, error.msg)
            return Record(dropped="malformed XML")

    def _keys(self, prefix: str, after: str) -> Iterator[str]:
        query = {"list-type": "2", "prefix": f"metadata/{prefix}"}
        if after:
            query["start-after"] = f"metadata/{after}/"  # "/" sorts after the "." of every version, and before "0"
        while True:
            try:
                page = etree.fromstring(self._client.get(self._shard.address(), query), etree.XMLParser(**CLOSED))
            except etree.XMLSyntaxError:
                page = None
            if page is None or etree.QName(page).localname != "ListBucketResult":
                raise self._client.failure(self._shard.address(), "the reply is not an S3 listing")
            yield from map(text_of, page.iterfind("{*}Contents/{*}Key"))
            if not (token := page.findtext("{*}NextContinuationToken")):  # a page without keys may still have one
                return
            query["continuation-token"] = token

    def _metadata(self, name: str, version: int) -> dict[str, Any]:
        url = self._shard.address(f"metadata/{name}.{version}.json")
        try:
            return dict(json.loads(self._client.get(url)))
        except (ValueError, TypeError):
            raise self._client.failure(url, "the reply is not a JSON object") from None

    def _accepts(self, code: str) -> bool:
        return code != _MINING_ONLY if self._licenses is None else code in self._licenses

    def _read(self, name: str, versions: list[dict[str, Any]]) -> Record:
        """The newest version that has text under a wanted licence, unless any version is retracted."""
        pmids = {paper_id(str(version.get("pmid"))) for version in versions}
        record = Record(paper_id(name), aliases=tuple(sorted(filter(None, pmids))))
        if any(version.get("is_retracted") for version in versions):
            return record._replace(lines=(name,), dropped=RETRACTED)  # with a line, it counts as a loss of text
        licensed = [version for version in versions if version.get("license_code")]
        wanted = [each for each in licensed if self._accepts(each["license_code"])]
        if not wanted:
            return record._replace(dropped="other licence" if licensed else "no licence")
        for version in wanted:
            if version.get("xml_url"):
                place = urlsplit(version["xml_url"])  # s3://bucket/key?md5=…
                md5 = parse_qs(place.query).get("md5", [None])[0]
                body = self._client.get(self._shard.address(place.path.lstrip("/")), md5=md5)
                return record._replace(lines=read_jats(body))
        return record
