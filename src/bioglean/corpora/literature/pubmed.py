"""Abstracts from the PubMed baseline: a listing of gzipped XML files, each with an .md5 beside it."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from bioglean.corpora.exclusion import paper_id
from bioglean.corpora.literature.client import Client
from bioglean.corpora.literature.records import DELETED, RETRACTED, Record
from bioglean.corpora.literature.shard import Shard, resumable_parts
from bioglean.errors import InputError
from bioglean.formats.articles.markup import CLOSED, text_of, titled
from bioglean.formats.articles.pubmed import pubmed_abstracts, pubmed_fields

_FILE = re.compile(rb"pubmed\d+n\d+\.xml\.gz")
_MD5 = re.compile(rb"\b[0-9a-fA-F]{32}\b")
_RECORDS = ("PubmedArticle", "PubmedBookArticle", "DeleteCitation")


def download_pubmed(shard: Shard, checkpoints: Path, output: Path) -> None:
    """Take the shard's files, newest first, until its quota is met. A file is a part."""
    client = shard.client()
    names = sorted({name.decode() for name in _FILE.findall(client.get(shard.address()))}, reverse=True)
    if not names:
        raise client.failure(shard.address(), "the listing has no files named like pubmed26n0001.xml.gz")
    with resumable_parts(shard, checkpoints, output, depends_on=names) as parts:
        for name in shard.share(names):
            if name not in parts.names and parts.room != 0:
                parts.add(name, _read_file(client, shard.address(name)))


def read_pubmed(stream: io.BufferedIOBase) -> Iterator[Record]:
    """Stream a PubmedArticleSet. A record's line is its title and its abstract."""
    for _, element in etree.iterparse(stream, tag=_RECORDS, **CLOSED):
        if element.tag == "DeleteCitation":
            yield from (Record(paper_id(text_of(pmid)), dropped=DELETED) for pmid in element.iterfind("PMID"))
        else:
            yield from _article(element)
        element.clear()


def _read_file(client: Client, url: str) -> Iterator[Record]:
    published = _MD5.search(client.get(f"{url}.md5"))
    if not published:
        raise client.failure(f"{url}.md5", "it holds no checksum")
    body = client.get(url, md5=published[0].decode())
    try:
        yield from read_pubmed(gzip.GzipFile(fileobj=io.BytesIO(body)))
    except etree.XMLSyntaxError as error:
        raise InputError(url, f"malformed XML: {error.msg}", error.lineno) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(url, f"damaged gzip file: {error}") from None


def _article(element: etree._Element) -> Iterator[Record]:
    fields = pubmed_fields(element)
    if fields is None:
        yield Record(dropped="no abstract")
        return
    abstract = next(iter(pubmed_abstracts(element)), "")
    kinds = {text_of(kind) for kind in fields.iterfind("PublicationTypeList/PublicationType")}
    links = [
        (link.get("RefType"), paper_id(text_of(link.find("PMID"))))
        for link in element.iterfind("MedlineCitation/CommentsCorrectionsList/CommentsCorrections")
    ]
    relations = {relation for relation, _ in links}
    dropped = None if abstract else "no abstract"
    if "Retracted Publication" in kinds or "RetractionIn" in relations:
        dropped = RETRACTED
    elif "RetractionOf" in relations:
        dropped = "retraction notice"
    pmc = paper_id(text_of(element.find("PubmedData/ArticleIdList/ArticleId[@IdType='pmc']")))
    line = titled(text_of(fields.find("ArticleTitle")), abstract)
    yield Record(paper_id(text_of(element.find("*/PMID"))), (line,), (pmc,) if pmc else (), dropped)
    yield from (Record(pmid, dropped=RETRACTED) for relation, pmid in links if relation == "RetractionOf")
