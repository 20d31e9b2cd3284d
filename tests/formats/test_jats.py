from collections import Counter

import pytest
from article_samples import fault, jats, outline

import bioglean
from bioglean.formats.articles.passages import named_part


def cite(text):
    return f'<xref ref-type="bibr">{text}</xref>'


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("citation-fused-to-name.xml", ("body", "Vemurafenib inhibits BRAF [12] in cultured cells.")),
        ("citation-after-full-stop.xml", ("body", "Aspirin inhibits COX-1. [7] EGFR and JAK2 were also measured.")),
        ("captions-in-back-lost.xml", ("caption", "Aspirin inhibits COX-1 in platelets.")),
    ],
)
def test_known_faults(name, last):
    assert outline(*fault(name))[-1] == last


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (f"AKT{cite('<sup>3</sup>')}and", "AKT [3] and"),
        (f"AKT<sup>{cite(1)},{cite(3)}–{cite(5)}</sup>.", "AKT [1,3–5]."),
        (f"AKT<sup>{cite(1)}-3</sup>.", "AKT [1–3]."),
        (f"AKT{cite(1)}<sup>,</sup>{cite(2)}.", "AKT [1,2]."),
        (f"AKT {cite('[4]')}–{cite('[7]')}, {cite('[9]')}, so", "AKT [4–7,9], so"),
        (f"AKT ({cite(1)}, {cite(2)}) acts", "AKT [1,2] acts"),
        (f"AKT[{cite(1)}] acts", "AKT [1] acts"),
        (f"AKT {cite('[1,')}{cite('2]')} acts", "AKT [1,2] acts"),
        (f"AKT<sup>{cite(1)}{cite('')}−{cite(3)}</sup>", "AKT [1–3]"),
        (f"AKT (see {cite(2)})", "AKT (see [2])"),
        (f"AKT{cite('Li, 2001')} and Li ({cite(2002)})", "AKT Li, 2001 and Li (2002)"),
        (f"Ca<sup>2+{cite(4)}</sup>", "Ca2+ [4]"),
        ('AKT<xref rid="r1">2</xref> (Fig. <xref rid="f1">1</xref>A)', "AKT [2] (Fig. 1A)"),
        ('BRAF<xref ref-type="table-fn"><sup>a</sup></xref>', "BRAF [a]"),
        ("AKT<sup>3</sup>, IL-6<sup>1,2</sup> and TNF-α<sup>4-6</sup>", "AKT [3], IL-6 [1,2] and TNF-α [4–6]"),
        ("in liver.<sup>12</sup>Next, in 2010<sup>3</sup>.", "in liver. [12] Next, in 2010 [3]."),
        ("Ca<sup>2+</sup> Mg<sup>2</sup><sup>+</sup> p27<sup>Kip1</sup>", "Ca2+ Mg2+ p27Kip1"),
        ("5 mm<sup>3</sup>, 2×10<sup>5</sup>, R<sup>2</sup>, pSer<sup>473</sup>", "5 mm3, 2×105, R2, pSer473"),
        ("by <sup>1</sup>H,<sup>13</sup>C and [<sup>3</sup>H]DA", "by 1H,13C and [3H]DA"),
    ],
)
def test_a_citation_is_no_part_of_a_word_and_a_superscript_is(read, markup, text):
    references = '<back><ref-list><ref id="r1"/></ref-list></back>'
    assert read("a.nxml", jats(f"<p>{markup}</p>", rest=references))[0].text == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<m:msup>\n<m:mi> Ca </m:mi> <m:mrow><m:mn>2</m:mn> <m:mo>+</m:mo></m:mrow></m:msup>", "Ca2+"),
        ("<m:mi>IL</m:mi><m:mo>&#x2062;</m:mo><m:mn>6</m:mn><m:mspace/><m:mtext>in vivo</m:mtext>", "IL6 in vivo"),
        ("<m:mmultiscripts><m:mi>C</m:mi><m:mprescripts/><m:none/><m:mn>14</m:mn></m:mmultiscripts>", "14C"),
        (
            "<m:semantics><m:mfrac><m:mi>a</m:mi><m:mi>b</m:mi></m:mfrac><m:annotation>x</m:annotation></m:semantics>",
            "a/b",
        ),
    ],
)
def test_a_formula_is_read_once_and_without_its_layout(read, markup, text):
    forms = f'<tex-math>$x$</tex-math>\n<m:math xmlns:m="m">{markup}</m:math>\n<textual-form>x</textual-form>'
    body = f"<p>(<inline-formula><alternatives>{forms}</alternatives></inline-formula>)</p>"
    assert read("a.nxml", jats(body))[0].text == f"({text})"


def test_each_item_of_a_list_is_a_section(read):
    texts = [text for _, text in outline(*fault("list-in-paragraph.nxml"))]
    assert texts[2:6] == ["Before list:", "Aspirin inhibits COX-1", "Celecoxib inhibits COX-2", "after."]
    nested = "<list><list-item><label>a</label>AKT<list><list-item>ERK</list-item></list></list-item></list>"
    (document,) = read("a.nxml", jats("", f"<abstract><p>Both{nested}</p></abstract>"))
    assert outline(document) == [("abstract", "Both"), ("abstract", "AKT"), ("abstract", "ERK")]


def test_subsections_inherit_their_part_and_floats_come_last(read):
    table = "<alternatives><graphic/><table><tr><td>AKT</td><td>5 nM</td></tr></table></alternatives>"
    body = """<p>Lead.</p><sec sec-type="materials|methods"><title>What we did</title>
        <sec><title>Background</title><p>It<fig><label>1</label><caption><title>Blots</title><p>Of AKT.</p></caption>
        </fig>was cut<fn><p>By hand.</p></fn>.</p></sec></sec>
        <sec><title>Main</title><sec><title>2.1 RESULTS</title></sec></sec>
        <sec><title>References</title><p>Li.</p></sec>"""
    rest = f"""<back><app-group><app><title>Online methods</title></app></app-group>
        <ref-list><p>Wu.</p></ref-list></back>
        <floats-group><table-wrap><caption><p>Doses.</p></caption>{table}</table-wrap></floats-group>"""
    assert outline(*read("a.nxml", jats(body, rest=rest))) == [
        ("body", "Lead."),
        *[("methods", text) for text in ("What we did", "Background", "It was cut .")],
        *[("body", "Main"), ("results", "2.1 RESULTS"), ("references", "References"), ("references", "Li.")],
        *[("methods", "Online methods"), ("caption", "Blots"), ("caption", "Of AKT."), ("methods", "By hand.")],
        *[("caption", "Doses."), ("table", "AKT"), ("table", "5 nM")],
    ]


@pytest.mark.parametrize(
    ("heading", "part"),
    [
        ("I. INTRODUCTION", "introduction"),
        ("Introduction", "introduction"),
        ("Patients and Methods", "methods"),
        ("STAR★Methods", "methods"),
        ("3 | Results and discussion", "results"),
        ("Concluding remarks:", "discussion"),
        ("Literature Cited", "references"),
        ("Reference genes", None),
        ("References and controls", None),
        ("Genetic background", None),
    ],
)
def test_headings_name_parts(heading, part):
    assert named_part(heading) == part


LINK = '<related-article xmlns:x="x" related-article-type="{}" ext-link-type="pubmed" x:href="77"/>'


@pytest.mark.parametrize(
    ("kind", "meta", "retracted", "retracts"),
    [
        ("research-article", LINK.format("retraction-forward"), True, None),
        ("retraction", LINK.format("retracted-article"), True, ["77"]),
        ("retraction", "", True, None),
        ("other", "<title-group><article-title>RETRACTED: AKT</article-title></title-group>", True, None),
        ("correction", LINK.format("corrected-article"), False, None),
    ],
)
def test_retractions(read, kind, meta, retracted, retracts):
    (document,) = read("a.nxml", jats("<p>AKT</p>", meta, attributes=f' article-type="{kind}"'))
    assert (document.retracted, document.metadata.get("retracts")) == (retracted, retracts)


def test_an_article_of_another_kind_is_refused(read):
    assert read("a.xml", "<article><info><title>DocBook</title></info><para>AKT</para></article>") == []
    assert read.faults == ["a.xml:1: not a JATS article, which has a <front> and a <body>"]


def test_a_real_article(samples):
    (document,) = bioglean.read(samples / "jats/PMC3058384.nxml")
    assert document.metadata == {
        **{"pmid": "21107320", "pmcid": "PMC3058384", "doi": "10.1038/nature09627"},
        **{"year": 2010, "journal": "Nature", "publication_types": ["research-article"]},
    }
    assert "inhibitor PLX4720 [13] (Fig" in document.text
    assert "B-RAFV600E melanomas [6])." in document.text
    parts = Counter(section.part for section in document.sections)
    assert parts.keys() == {"title", "abstract", "body", "methods", "table", "caption"}
    assert parts["caption"] >= 24 + 4  # the items of four figures' captions, and their titles
