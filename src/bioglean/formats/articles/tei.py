"""TEI, as GROBID makes it of a PDF."""

from lxml import etree

from bioglean.document import Document, Part
from bioglean.formats.articles.markup import rename, text_of
from bioglean.formats.articles.passages import article_document, named_part
from bioglean.formats.citation import citation

_AS_JATS = {
    "cell": "td",
    "div": "sec",
    "figDesc": "caption",
    "figure": "fig",
    "formula": "disp-formula",
    "head": "title",
    "item": "list-item",
    "lb": "break",
    "listBibl": "ref-list",
    "note": "fn",
    "ref": "xref",
    "s": "sentence",
    "term": "keyword",
}
_LINKS = {"bibr": "bibr", "foot": "fn"}
_STYLES = {"superscript": "sup"}


def tei_document(tei: etree._Element, default_id: str) -> Document:
    """All but the reference list and displayed formulas."""
    rename(tei, _AS_JATS)
    for link in tei.iter("xref"):
        link.set("ref-type", _LINKS.get(link.get("type", ""), "other"))
    for styled in tei.iter("hi"):
        styled.tag = _STYLES.get(styled.get("rend", ""), "hi")
    for sentence in tei.iter("sentence"):  # GROBID leaves out the space between two
        sentence.tail = f"{sentence.tail or ''} "
    for body in tei.iterfind("text/body"):
        _name_parts(body)
    paper = "teiHeader/fileDesc/sourceDesc/biblStruct"
    title = text_of(tei.find("teiHeader/fileDesc/titleStmt/title")) or text_of(tei.find(f"{paper}/analytic/title"))
    ids = {each.get("type", "").lower(): text_of(each) for each in tei.iterfind(f"{paper}//idno")}
    dates = [*tei.iterfind("teiHeader/fileDesc/publicationStmt/date"), *tei.iterfind(f"{paper}/monogr/imprint/date")]
    date = " ".join(each.get("when") or text_of(each) for each in dates)
    journal = text_of(tei.find(f"{paper}/monogr/title[@level='j']"))
    metadata = citation(ids.get("pmid"), ids.get("pmcid"), ids.get("doi"), date, journal, title=title)
    abstracts, name = tei.iterfind("teiHeader/profileDesc/abstract"), default_id.removesuffix(".tei")
    return article_document(title, abstracts, tei.iterfind("text/*"), metadata, name.removesuffix(".grobid"))


def _name_parts(body: etree._Element) -> None:
    """GROBID does not nest sections. A number like 2.1 shows a subsection, and so does no number after Methods."""
    part = Part.body
    for section in body.iterfind("sec"):
        heading = section.find("title")
        number = "" if heading is None else heading.get("n", "").strip(". ")
        named = named_part(section.get("type", "")) or named_part(text_of(heading))
        if "." in number and part not in (Part.body, Part.references):
            named = part
        goes_on = heading is None or (not number and part not in (Part.introduction, Part.references))
        part = named or (part if goes_on else Part.body)
        section.set("sec-type", part)
