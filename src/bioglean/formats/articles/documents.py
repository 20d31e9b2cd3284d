"""Documents from PubMed's records and PMC's JATS articles. Neither marks entities."""

from collections.abc import Iterable

from lxml import etree

from bioglean.document import Document, Section
from bioglean.formats.articles.markup import blocks, jats_front, pubmed_abstract, pubmed_fields, text_of

_JATS_BLOCKS = {"title": "heading", "p": "paragraph"}


def pubmed_document(record: etree._Element) -> Document:
    """The title, a space and the abstract, as PubTator has them. Either may be missing."""
    pmid, fields = text_of(record.find("*/PMID")), pubmed_fields(record)
    if not pmid or fields is None:
        raise ValueError(f"the record {pmid} has no Article" if pmid else "the record has no PMID")
    titles = (text_of(fields.find(path)) for path in ("ArticleTitle", "VernacularTitle", "Book/BookTitle"))
    return _joined(pmid, [("title", next(filter(None, titles), "")), ("abstract", pubmed_abstract(fields))], " ")


def jats_document(article: etree._Element, default_id: str) -> Document:
    """The title, the abstracts, the body's headings and paragraphs, and last the captions, with blank lines between."""
    if namespace := etree.QName(article).namespace:  # as PMC's OAI service sends it
        for element in article.iter(f"{{{namespace}}}*"):
            element.tag = etree.QName(element).localname
    ids = {each.get("pub-id-type"): text_of(each) for each in article.iterfind("front/article-meta/article-id")}
    pmc = ids.get("pmcid") or ids.get("pmc")
    name = f"PMC{pmc.removeprefix('PMC')}" if pmc else ids.get("pmid") or ids.get("doi") or default_id
    title, abstracts = jats_front(article)
    parts = [("title", title)]
    parts += [("abstract", text) for each in abstracts for _, text in _prose(each)]
    parts += [(_JATS_BLOCKS[tag], text) for body in article.iterfind("body") for tag, text in _prose(body)]
    captions = article.xpath("(body|floats-group|floats-wrap)//*[self::fig or self::table-wrap]/caption")
    parts += [("caption", text_of(caption)) for caption in captions]
    document = _joined(name, parts, "\n\n")
    if not document.text:
        raise ValueError("not a JATS article: it has no title, abstract or body")
    document.metadata.update({key: ids[key] for key in ("pmid", "doi") if ids.get(key)})
    return document


def _prose(element: etree._Element) -> list[tuple[str, str]]:
    """Its headings and paragraphs. Some publishers' abstracts have neither, and are just text."""
    return list(blocks(element, _JATS_BLOCKS)) or [("p", text_of(element))]


def _joined(name: str, parts: Iterable[tuple[str, str]], separator: str) -> Document:
    texts, sections, at = [], [], 0
    for kind, text in parts:
        if text:
            texts.append(text)
            sections.append(Section(kind, at, at + len(text)))
            at += len(text) + len(separator)
    return Document(name, separator.join(texts), sections=tuple(sections))
