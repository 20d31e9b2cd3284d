"""PubMed's XML, GROBID's TEI and Elsevier's XML."""

import pytest
from article_samples import fault, outline, pubmed_record

import bioglean


def test_pubmeds_known_faults():
    assert fault("mathml-spaces.xml")[0].text == "A stress study. H2O2 activates JNK1 in cells."
    assert outline(*fault("other-abstract-lost.xml"))[1] == ("abstract", "Aspirin inhibits COX-1 in platelets.")
    assert [(each.id, each.text, each.retracted) for each in fault("pubmed-oddities.xml")[2:]] == [
        ("2", "A study. Imatinib inhibits BCR-ABL.", False),
        ("3", "Un titre.", False),
        ("4", "Math. Aspirin inhibits TNF-α at 10-6 M.", True),
        ("5", "A book SUMMARY: Text.", False),
    ]


def test_a_record_has_its_english_abstracts_and_its_own_ids(read):
    article = """<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue>
        <Title>Leber</Title></Journal><ArticleTitle>[Not available]</ArticleTitle><ELocationID EIdType="doi">10.5555/a
        </ELocationID><Abstract><AbstractText>Main.</AbstractText></Abstract><VernacularTitle>Titel</VernacularTitle>
        <PublicationTypeList><PublicationType>Review</PublicationType></PublicationTypeList>"""
    others = """<OtherAbstract Language="ger"><AbstractText>Deutsch.</AbstractText></OtherAbstract>
        <OtherAbstract Type="plain-language-summary"><AbstractText Label="AIM">Lay.</AbstractText></OtherAbstract>"""
    ids = '<ArticleIdList><ArticleId IdType="{}">{}</ArticleId></ArticleIdList>'.format
    data = f"{ids('pmc', 'PMC8')}<ReferenceList><Reference>{ids('doi', '10.5555/cited')}</Reference></ReferenceList>"
    (document,) = read("p.xml", pubmed_record(7, article, others, data))
    assert outline(document) == [("title", "Titel"), ("abstract", "Main."), ("abstract", "AIM: Lay.")]
    assert document.metadata == {
        **{"pmid": "7", "pmcid": "PMC8", "doi": "10.5555/a"},
        **{"year": 1998, "journal": "Leber", "publication_types": ["Review"]},
    }


def test_a_chapter_has_its_books_title_and_year(read):
    book = "<Book><BookTitle>Genes</BookTitle><PubDate><Year>1993</Year></PubDate></Book>"
    fields = f"<PMID>7</PMID>{book}<ArticleTitle>AKT</ArticleTitle><PublicationType>Review</PublicationType>"
    record = f"<PubmedBookArticle><BookDocument>{fields}</BookDocument></PubmedBookArticle>"
    (document,) = read("p.xml", f"<PubmedArticleSet>{record}</PubmedArticleSet>")
    assert document.text == "AKT"
    assert document.metadata == {"pmid": "7", "year": 1993, "journal": "Genes", "publication_types": ["Review"]}


@pytest.mark.parametrize(
    ("link", "metadata"),
    [
        ("RetractionIn", {"retracted": True}),
        ("RetractionOf", {"retracted": True, "retracts": ["8"]}),
        ("ErratumIn", {}),
    ],
)
def test_a_link_shows_a_retraction(read, link, metadata):
    links = f'<CommentsCorrections RefType="{link}"><PMID>8</PMID></CommentsCorrections>'
    record = pubmed_record(7, "", f"<CommentsCorrectionsList>{links}</CommentsCorrectionsList>")
    assert read("p.xml", record)[0].metadata == {"pmid": "7"} | metadata


def test_real_records(samples):
    documents = list(bioglean.read(samples / "pubmed/pubmedsample_2019.xml.gz"))
    assert [each.id for each in documents if each.retracted] == [
        "8655018",
        "8863847",
        "9634358",
        "11543891",
        "11600210",
    ]
    assert sum({"year", "journal"} <= each.metadata.keys() for each in documents) == len(documents) == 176


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>On AKT</title></titleStmt>
<publicationStmt><date when="2019-03-01">1 March</date></publicationStmt><sourceDesc><biblStruct><monogr>
<title level="j">Liver</title></monogr><idno type="MD5">1</idno><idno type="DOI">10.5555/t</idno></biblStruct>
</sourceDesc></fileDesc><profileDesc><abstract><div><p><s>One.</s><s>Two.</s></p></div></abstract></profileDesc>
</teiHeader><text><body><div><head>Methods</head></div><div><head>Cells</head>
<p>AKT<ref type="bibr" target="#b0">3,</ref><ref type="bibr">4</ref> binds Ca<hi rend="superscript">2+</hi>.</p></div>
<div><head n="3.">Results</head></div><div><head n="3.1">Background</head></div><div><head n="4">Outlook</head></div>
<figure type="table"><head>Table 1</head><label>1</label><figDesc>Doses.</figDesc>
<table><row><cell>AKT</cell><cell>5</cell></row></table></figure></body>
<back><div type="references"><listBibl><biblStruct><title>Cited</title></biblStruct></listBibl></div></back>
</text></TEI>"""


def test_grobids_tei(read):
    assert outline(*fault("grobid-tei-refused.xml")) == [
        ("title", "A short study"),
        ("body", "Aspirin inhibits COX-1."),
    ]
    (document,) = read("paper.tei.xml", TEI)
    assert (document.id, document.metadata) == ("10.5555/t", {"doi": "10.5555/t", "year": 2019, "journal": "Liver"})
    assert outline(document) == [
        *[("title", "On AKT"), ("abstract", "One. Two.")],
        *[("methods", "Methods"), ("methods", "Cells"), ("methods", "AKT [3,4] binds Ca2+.")],
        *[("results", "Results"), ("results", "Background"), ("body", "Outlook")],
        *[("caption", "Table 1"), ("caption", "Doses."), ("table", "AKT"), ("table", "5")],
    ]
    assert read("paper.grobid.tei.xml", TEI.replace("DOI", "arXiv"))[0].id == "paper"


def test_a_real_tei_file(samples):
    (document,) = bioglean.read(samples / "exports/grobid.tei.xml")
    assert outline(document)[0] == ("title", "Construction of the Literature Graph in Semantic Scholar")
    assert sum(section.type == "heading" for section in document.sections) == 12
    assert "In ACL workshop" not in document.text


ELSEVIER = """<article xmlns:ce="http://www.elsevier.com/xml/common/dtd" docsubtype="fla">
<item-info><ce:doi>10.5555/e2</ce:doi><ce:copyright year="2011"/></item-info>
<ce:floats><ce:figure><ce:label>1</ce:label>
<ce:caption><ce:simple-para>A blot.</ce:simple-para></ce:caption></ce:figure></ce:floats>
<head><ce:title>On AKT</ce:title><ce:abstract class="graphical"><ce:simple-para>Drawn.</ce:simple-para></ce:abstract>
<ce:abstract class="author"><ce:simple-para>Main.</ce:simple-para></ce:abstract></head>
<body><ce:sections><ce:section role="materials-methods"><ce:para>H<ce:inf>2</ce:inf>O<ce:hsp/>and AKT<ce:cross-refs
refid="b1 b2"><ce:sup>1,2</ce:sup></ce:cross-refs> (<ce:cross-ref refid="f1">1</ce:cross-ref>).</ce:para></ce:section>
</ce:sections></body><tail><ce:bibliography><ce:bib-reference id="b1">Cited</ce:bib-reference></ce:bibliography></tail>
</article>"""


def test_elseviers_xml_is_read_whole(read):
    (document,) = fault("elsevier-taken-for-jats.xml")
    assert (document.id, document.text.split("\n\n")) == (
        "10.5555/e1",
        ["A study of liver", "Metformin activates AMPK.", "Results", "Rapamycin inhibits mTOR."],
    )
    (document,) = read("e.xml", ELSEVIER)
    assert document.metadata == {"doi": "10.5555/e2", "year": 2011}
    assert outline(document) == [
        *[("title", "On AKT"), ("abstract", "Main."), ("abstract", "Drawn.")],
        *[("methods", "H2O and AKT [1,2] (1)."), ("caption", "A blot.")],
    ]
    assert read("e.xml", ELSEVIER.replace('"fla"', '"ret"'))[0].retracted


def test_elseviers_replies_without_a_marked_up_article(read):
    reply = """<full-text-retrieval-response xmlns="e" xmlns:dc="d" xmlns:prism="p">
        <coredata><dc:title>On AKT</dc:title>
        <prism:coverDate>1990-01-31</prism:coverDate><dc:description> Main. </dc:description></coredata>
        <pubmed-id>7</pubmed-id><originalText>{}</originalText></full-text-retrieval-response>"""
    (document,) = read("e.xml", reply.format(""))
    assert (document.text, document.metadata) == ("On AKT\n\nMain.", {"pmid": "7", "year": 1990})
    assert read("e.xml", reply.format("<rawtext>Scanned.</rawtext>")) == []
    assert "this Elsevier article has only <rawtext>" in read.faults[0]
