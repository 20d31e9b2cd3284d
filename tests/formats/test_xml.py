import pytest
from article_samples import outline

from bioglean.formats.source import opened
from bioglean.formats.xml_records import records


def pubmed(*articles, doctype=""):
    each = "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article>{}</Article></MedlineCitation></PubmedArticle>\n"
    return f"{doctype}<PubmedArticleSet>\n{''.join(each.format(*one) for one in articles)}</PubmedArticleSet>"


def title(text):
    return f"<ArticleTitle>{text}</ArticleTitle>"


def test_a_record_keeps_its_title_labels_and_inline_text(read):
    abstract = (
        '<AbstractText Label="AIM">H<sub>2</sub>O\n and &alpha;.</AbstractText><AbstractText>More.</AbstractText>'
    )
    doctype = '<!DOCTYPE PubmedArticleSet SYSTEM "absent.dtd">'
    articles = [
        (1, f"{title('On <i>p53</i>')}<Abstract>{abstract}</Abstract>"),
        ("", title("Lost")),
        (3, title("Alone.")),
    ]
    assert [(each.id, outline(each)) for each in read("p.xml", pubmed(*articles, doctype=doctype))] == [
        ("1", [("title", "On p53"), ("abstract", "AIM: H2O and α. More.")]),
        ("3", [("title", "Alone.")]),
    ]
    assert read.faults == ["p.xml:4: the record has no PMID"]


@pytest.mark.parametrize("broken", ["<b>", "a & b", "&undefined;"])
def test_records_before_a_syntax_error_are_kept(read, broken):
    found = read("p.xml", pubmed((1, title("Sound.")), (2, title(broken)), (3, title("Unread."))))
    assert [document.id for document in found] == ["1"]
    (fault,) = read.faults
    assert fault.startswith("p.xml:3: malformed XML")
    assert fault.endswith("the rest of the file, after 1 documents, is not read")


@pytest.mark.parametrize("end", ["<ArticleTitle>Cut", "Cut short.</ArticleTitle>", "</PubmedArticle>\n"])
def test_a_download_that_broke_off_gives_no_partial_record(read, end):
    whole = pubmed((1, title("Sound.")), (2, title("Cut short.")))
    assert [document.id for document in read("p.xml", whole[: whole.index(end) + len(end)])] == ["1"]
    assert "malformed XML" in read.faults[0]


@pytest.mark.parametrize("padding", [0, 9000])
@pytest.mark.parametrize("attack", ["expansion", "external"])
def test_declared_entities_are_refused(read, tmp_path, attack, padding):
    (tmp_path / "secret").write_text("hunter2")
    laughs = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    entities = laughs if attack == "expansion" else f'<!ENTITY e9 SYSTEM "{(tmp_path / "secret").as_uri()}">'
    doctype = f"<!DOCTYPE PubmedArticleSet [{' ' * padding}{entities}]>"
    assert read("p.xml", pubmed((1, title("&e9;")), doctype=doctype)) == []
    (fault,) = read.faults
    assert "it declares XML entities" in fault


def test_an_external_dtd_is_not_read(read, tmp_path):
    (tmp_path / "own.dtd").write_text('<!ENTITY secret "hunter2">')
    doctype = f'<!DOCTYPE PubmedArticleSet SYSTEM "{(tmp_path / "own.dtd").as_uri()}">'
    assert read("p.xml", pubmed((1, title("&secret;")), doctype=doctype))[0].text == "&secret;"


@pytest.mark.parametrize("namespace", ["", ' xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/"'])
def test_an_article_is_one_document(read, namespace):
    article = f"""<article{namespace}><front><article-meta>
        <article-id pub-id-type="pmid">9</article-id><article-id pub-id-type="pmc">12</article-id>
        <title-group><article-title>The <italic>title</italic></article-title></title-group>
        <abstract abstract-type="summary">Lay.</abstract><abstract><p>Main.</p></abstract>
        </article-meta></front>
        <body><sec><title>Results</title><p>See <mml:mi>[1]</mml:mi>.
        <fig><caption><p>A blot.</p></caption></fig></p></sec></body>
        <back><ref-list><p>Not prose.</p></ref-list></back></article>"""
    first, second = read("a.nxml", f"<pmc-articleset>{article * 2}</pmc-articleset>")
    assert (first, read.faults) == (second, [])
    assert (first.id, first.metadata) == ("PMC12", {"pmid": "9", "pmcid": "PMC12"})
    assert [(section.type, first.text[section.start : section.end]) for section in first.sections] == [
        ("title", "The title"),
        ("abstract", "Main."),
        ("abstract", "Lay."),
        ("heading", "Results"),
        ("paragraph", "See [1]."),
        ("caption", "A blot."),
    ]


def test_records_are_freed_as_they_are_read(tmp_path):
    (tmp_path / "p.xml").write_text(pubmed(*[(1, title("word " * 1000))] * 200))
    with opened(tmp_path / "p.xml") as source:
        held = [len(record.getparent()) for record in records(source, ["PubmedArticle"], [], "")]
    assert len(held) == 200
    assert max(held) < 20
