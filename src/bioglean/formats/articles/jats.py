"""JATS, in which PMC and most publishers keep an article's full text."""

from typing import Any

from lxml import etree

from bioglean.document import Document
from bioglean.formats.articles.markup import rename, text_of
from bioglean.formats.articles.passages import article_document
from bioglean.formats.citation import citation

#: How a retracted article links to the notice, and the notice to the article.
_RETRACTION_IN, _RETRACTION_OF = "retraction-forward", "retracted-article"
_NOT_PUBLICATION = {"pmc-release", "nihms-submitted", "received", "accepted", "retracted"}
_LINKS = {"pubmed": "pmid", "pmc": "pmcid", "doi": "doi"}


def jats_document(article: etree._Element, default_id: str) -> Document:
    """All but the reference list and sub-articles, which are mostly peer reviews."""
    rename(article, {})  # PMC's OAI service gives the tags a namespace
    if article.find("head") is not None or (article.find("front") is None and article.find("body") is None):
        raise ValueError("not a JATS article, which has a <front> and a <body>")
    references = {each.get("id") for reference in article.iter("ref") for each in (reference, *reference)}
    for link in article.iter("xref"):
        if not references.isdisjoint(link.get("rid", "").split()):  # ref-type is optional
            link.set("ref-type", "bibr")
    title, abstracts = jats_front(article)
    bodies = article.iterchildren("body", "back", "floats-group", "floats-wrap")
    return article_document(title, abstracts, bodies, _metadata(article, title), default_id)


def jats_front(article: etree._Element) -> tuple[str, list[etree._Element]]:
    """The title, and the abstracts with the main one first. Of translations, only the English ones."""
    abstracts = sorted(article.iterfind("front/article-meta/abstract"), key=lambda one: "abstract-type" in one.attrib)
    abstracts += article.xpath("front/article-meta/trans-abstract[lang('en')]")
    names = article.xpath("front/article-meta/title-group/*[self::article-title or self::subtitle]")
    return ": ".join(filter(None, map(text_of, names))), abstracts


def _metadata(article: etree._Element, title: str) -> dict[str, Any]:
    ids = {each.get("pub-id-type"): text_of(each) for each in article.findall("front/article-meta/article-id")[::-1]}
    dates = article.iterfind("front/article-meta/pub-date")
    years = (text_of(date.find("year")) for date in dates if _NOT_PUBLICATION.isdisjoint(date.values()))
    journal = article.findtext("front/journal-meta//journal-title") or article.findtext("front/journal-meta/journal-id")
    links = [(link.get("related-article-type"), link) for link in article.iterfind("front//related-article")]
    metadata = citation(
        ids.get("pmid"),
        ids.get("pmcid") or ids.get("pmc"),
        ids.get("doi"),
        min(filter(None, years), default=None),
        journal,
        [article.get("article-type", "")],
        title,
        any(kind in (_RETRACTION_IN, _RETRACTION_OF) for kind, _ in links),
    )
    retracts = [name for kind, link in links if kind == _RETRACTION_OF and (name := _target(link))]
    return metadata | {"retracts": retracts} if retracts else metadata


def _target(link: etree._Element) -> str | None:
    address = next((value for key, value in link.items() if key.endswith("href")), "")
    key = _LINKS.get(link.get("ext-link-type", ""), "doi")
    return citation(address, address, address).get(key)
