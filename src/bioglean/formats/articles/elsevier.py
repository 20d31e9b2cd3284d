"""Elsevier's full-text XML, alone or as its article API wraps it. Its root is <article> too, but it is not JATS."""

from lxml import etree

from bioglean.document import Document
from bioglean.formats.articles.markup import rename, text_of
from bioglean.formats.articles.passages import article_document
from bioglean.formats.citation import citation

ARTICLES = ("article", "simple-article", "converted-article", "book-review", "chapter")
_AS_JATS = {
    **dict.fromkeys(["para", "simple-para", "note-para"], "p"),
    **dict.fromkeys(["cross-ref", "cross-refs"], "xref"),
    **dict.fromkeys(["footnote", "table-footnote"], "fn"),
    **dict.fromkeys(["bibliography", "further-reading"], "ref-list"),
    **dict.fromkeys(["hsp", "vsp"], "break"),
    **dict.fromkeys(ARTICLES, "article"),
    **dict.fromkeys(["head", "simple-head", "book-review-head"], "head"),
    "def-description": "def",
    "def-term": "term",
    "displayed-quote": "disp-quote",
    "e-component": "supplementary-material",
    "entry": "td",
    "figure": "fig",
    "formula": "disp-formula",
    "section": "sec",
    "section-title": "title",
    "textbox": "boxed-text",
}
#: The types of a retraction notice, and of an article that was removed.
_RETRACTED = ("ret", "rem")


def elsevier_document(record: etree._Element, default_id: str) -> Document:
    """Without the right to the full text, the API sends only <coredata>, which has the title and the abstract."""
    rename(record, _AS_JATS)
    if record.find("front") is not None:
        raise ValueError("this is JATS, not Elsevier's XML")
    article = next(record.iter("article"), record)
    if article.find("body") is None and text_of(record.find(".//rawtext")):
        raise ValueError("this Elsevier article has only <rawtext>, in which the references cannot be told apart")
    kinds = {each.get("id"): "bibr" for each in article.iter("bib-reference", "reference", "other-ref")}
    kinds |= {each.get("id"): "fn" for each in article.iter("fn")}
    for link in article.iter("xref"):
        link.set("ref-type", kinds.get(link.get("refid", "").partition(" ")[0], "other"))
    for section in article.iter("sec"):
        section.set("sec-type", section.get("role", "").replace("-", "|"))

    def field(*paths: str) -> str:
        return next(filter(None, (text_of(record.find(path)) for path in paths)), "")

    title = text_of(article.find("head/title")) or field("coredata/title")
    metadata = citation(
        field("pubmed-id"),
        doi=field("coredata/doi", ".//item-info/doi"),
        date=field("coredata/coverDate", ".//cover-date-year") or "".join(article.xpath("item-info/copyright/@year")),
        journal=field("coredata/publicationName", ".//srctitle"),
        title=title,
        retracted=article.get("docsubtype") in _RETRACTED,
    )
    abstracts = sorted(article.iterfind("head/abstract"), key=lambda one: one.get("class", "author") != "author")
    bodies = [*article.iterfind("body"), *article.iterfind("floats")]
    return article_document(title, abstracts or record.findall("coredata/description"), bodies, metadata, default_id)
