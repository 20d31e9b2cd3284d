"""The three kinds of XML, told apart by the tags of their records."""

import logging
from collections.abc import Iterator

from bioglean.document import Document
from bioglean.formats.annotations.bioc_parse import bioc_document
from bioglean.formats.annotations.bioc_xml import as_record
from bioglean.formats.articles.documents import jats_document, pubmed_document
from bioglean.formats.lines import Options
from bioglean.formats.losses import Losses
from bioglean.formats.source import Source
from bioglean.formats.xml_records import records

#: Each kind's name, its records' tags, and the root that holds them.
_KINDS = {
    "pubmed": ("PubMed XML", ["PubmedArticle", "PubmedBookArticle", "DeleteCitation"], "PubmedArticleSet"),
    "jats": ("JATS", ["{*}article"], "pmc-articleset"),
    "bioc-xml": ("BioC", ["document"], "collection"),
}
log = logging.getLogger(__name__)


def read_xml(source: Source, kind: str, options: Options, losses: Losses) -> Iterator[Document]:
    """`kind` is one of the three, or `xml` for whichever the file has."""
    names, tags, roots = zip(*(_KINDS.values() if kind == "xml" else [_KINDS[kind]]), strict=True)
    deleted = 0
    for record in records(source, [tag for some in tags for tag in some], list(roots), " or ".join(names)):
        with options.document(source.path, record.sourceline):
            match record.tag:
                case "DeleteCitation":
                    deleted += len(record.findall("PMID"))
                case "PubmedArticle" | "PubmedBookArticle":
                    yield pubmed_document(record)
                case "document":
                    yield bioc_document(as_record(record), losses)
                case _:
                    yield jats_document(record, source.name.stem)
    if deleted:
        log.warning("%s: %d citations are listed as deleted; they have no text here", source.path, deleted)
