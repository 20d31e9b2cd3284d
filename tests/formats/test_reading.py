import gzip
import io
import json
import random
import sys
import tracemalloc
from collections import deque

import pytest

import bioglean
from bioglean.document import Document
from bioglean.errors import BiogleanError, InputError
from bioglean.formats.source import LIMIT

TEXT = "😀 β-Lapachone acts."
PASSAGE = {"offset": 0, "text": TEXT}
ONE_DOCUMENT = {
    "jsonl": json.dumps({"id": "7", "text": TEXT}) + "\n",
    "pubtator": f"7|t|{TEXT}\n7|a|\n",
    "bioc-json": json.dumps({"documents": [{"id": "7", "passages": [PASSAGE]}]}, indent=1),
    "bioc-xml": f"<collection><document><id>7</id><passage><offset>0</offset><text>{TEXT}</text></passage>"
    "</document></collection>",
    "pubmed": '<?xml version="1.0"?>\n<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article>'
    f"<ArticleTitle>{TEXT}</ArticleTitle></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>",
    "jats": '<article><front><article-meta><article-id pub-id-type="pmid">7</article-id></article-meta></front>'
    f"<body><p>{TEXT}</p></body></article>",
    "csv": f"id,text\n7,{TEXT}\n",
    "tsv": f"Text\tPMID\n{TEXT}\t7\n",
}


@pytest.mark.parametrize("format", ONE_DOCUMENT)
def test_a_format_is_recognised_however_it_was_saved(read, monkeypatch, format):
    content = ONE_DOCUMENT[format]
    windows = ("\ufeff" + content.replace("\n", "\r\n")).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(windows))))
    ways = [
        read("my file.v2.txt", content),
        read("x.GZ", gzip.compress(windows)),
        read("x.dat", windows, format=format),
    ]
    assert [[(d.id, d.text) for d in found] for found in [*ways, bioglean.read("-")]] == [[("7", TEXT)]] * 4


@pytest.mark.parametrize(
    "text",
    ["<script>x</script>", "[A translated title].", "Title\tA study\nText\tWe saw.", "Text, and more.\r\nEnd\r\n", ""],
)
def test_prose_is_one_unchanged_document(read, text):
    assert read("my note.v2.txt", "\ufeff" + text) == [Document("my note.v2", text)]
    assert read("my note.v2.txt.gz", gzip.compress(text.encode())) == [Document("my note.v2", text)]


@pytest.mark.parametrize("format", ["jats", "bioc-xml"])
def test_xml_is_recognised_in_its_own_encoding_and_within_a_reply(read, format):
    content = f"<!-- <PubmedArticleSet> --><reply>{ONE_DOCUMENT[format]}</reply>"
    assert [(d.id, d.text) for d in read("a.xml", content.encode("utf-16"))] == [("7", TEXT)]


def test_the_named_format_prevails(read):
    assert read("d.txt", ONE_DOCUMENT["pubtator"], format="text") == [Document("d", ONE_DOCUMENT["pubtator"])]
    assert read("d.xml", ONE_DOCUMENT["jats"], format="pubmed") == []
    assert read.faults == ["d.xml: not PubMed XML: it has no records, and its root is <article>"]


@pytest.mark.parametrize("name", ["e.jsonl", "e.xml", "e.csv", "e.pubtator", "e"])
def test_an_empty_file_has_no_documents(read, caplog, name):
    assert (read(name, ""), read.faults) == ([], [])
    assert caplog.messages[0].endswith(f"{name}: the file is empty")


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.dat", b"1.7", "a.dat: the format is not recognised"),
        ("a.a1", b"T1", "a.a1: standoff is a folder of files"),
        ("a.txt", "one\n5 µg".encode("latin-1"), "a.txt:2: not UTF-8 text"),
        ("a.csv", "id,text\n1,x".encode("utf-16"), "a.csv: not UTF-8 text"),
        ("a.txt.gz", gzip.compress(b"Some text.")[:-12], "a.txt.gz: damaged gzip file"),
        ("a.jsonl", rb'{"id": "1", "text": "\ud83d"}', "a.jsonl:1: an escape such as"),
        ("a.jsonl", b"[" * 5000, "a.jsonl:1: the JSON is nested too deeply"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(read, name, content, fault):
    assert read(name, content) == []
    assert [each[: len(fault)] for each in read.faults] == [fault]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_named_encoding_is_used(read, encoding):
    assert read("a.csv", "id,text\r\n1,5 µg\r\n".encode(encoding), encoding=encoding) == [Document("1", "5 µg")]
    with pytest.raises(BiogleanError, match="there is no encoding 'klingon'"):
        read("a.csv", "", encoding="klingon")


@pytest.mark.parametrize(
    ("name", "start"), [("b.txt.gz", b""), ("b.xml.gz", b"<collection>"), ("b.json.gz", b'{"documents": [')]
)
def test_a_gzip_bomb_is_refused(read, name, start):
    assert read(name, gzip.compress(start) + gzip.compress(b" " * 1_000_000) * 2000) == []
    assert read.faults == [f"{name}: over the limit for gzip: it unpacks to more than 250 times its size"]


@pytest.mark.parametrize(
    ("name", "start", "filler"),
    [
        ("l.txt", "", "a "),
        ("l.jsonl", "", "a "),
        ("l.xml", "<collection>", f"<b>{'a' * 993}</b>"),
        ("l.json", '{"documents": [{"id": "', "a"),
    ],
    ids=range(4),
)
def test_a_document_past_the_limit_is_refused_and_not_cut(read, name, start, filler):
    assert read(name, start + filler * (LIMIT // len(filler) + 200)) == []
    assert read.faults[0].endswith("over the limit of 16,000,000 characters for one document")


def test_what_precedes_a_break_in_the_file_is_kept(read):
    noise = random.Random(0)
    lines = "".join(json.dumps({"id": n, "text": noise.randbytes(100).hex()}) + "\n" for n in range(400))
    found = read("a.jsonl.gz", gzip.compress(lines.encode())[:-100])
    assert [document.id for document in found] == [str(n) for n in range(len(found))]
    assert len(found) > 390
    assert read.faults[0].endswith(f"the rest of the file, after {len(found)} documents, is not read")


def test_a_folder_gives_every_file_and_corpus_below_it(tmp_path, caplog):
    files = {
        "a.txt": "Plain.",
        "b/c.jsonl": ONE_DOCUMENT["jsonl"] * 2,
        "b/figure.png": "PNG",
        "brat/d.txt": "p53",
        "brat/d.ann": "T1\tGene 0 3\tp53",
        "brat/e.txt": "p53",
        "brat/e.ann": "T1\tGene 0 2\tp53",
        "brat/f.txt": "Not annotated yet.",
        "drugprot/x_abstracs.tsv": "1\tNO\tAKT\n2\tNO\tAKT\n3\tNO\tAKT\n",
        "drugprot/x_entities.tsv": "3\tT1\tCHEMICAL\t0\t2\tNO\n2\tT1\tCHEMICAL\t1\t2\tNO\n3\tT2\tGENE\t3\t6\tAKT\n",
        "drugprot/x_relations.tsv": "3\tINHIBITOR\tArg1:T1\tArg2:T2\n",
        ".hidden/g.txt": "No.",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    (tmp_path / "b/loop").symlink_to(tmp_path)
    faults = []
    found = list(bioglean.read(tmp_path, skip=faults.append))
    assert [(d.id, len(d.entities)) for d in found] == [
        ("a", 0),
        ("7", 0),
        ("7", 0),
        ("d", 1),
        ("f", 0),
        ("1", 0),
        ("3", 2),
    ]
    assert found[-1].relations[0].type == "INHIBITOR"
    assert [(fault.path.name, fault.line) for fault in faults] == [("e.ann", 1), ("x_entities.tsv", 2)]
    assert caplog.messages == [f"{tmp_path}: passed over files of no format that is read here (1): b/figure.png"]
    with pytest.raises(InputError, match=r"e\.ann:1: T1: offsets 0-2 give 'p5'"):
        list(bioglean.read(tmp_path))


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc-json"])
def test_memory_stays_level(tmp_path, format):
    bioglean.write([Document("7", "Some words. " * 500)] * 500, tmp_path / "many", format)
    next(bioglean.read(tmp_path / "many"))  # the imports
    tracemalloc.start()
    ((count, _),) = deque(enumerate(bioglean.read(tmp_path / "many"), 1), maxlen=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500
    assert peak < (tmp_path / "many").stat().st_size / 4


def test_real_files(samples):
    def counts(name, **options):
        documents = list(bioglean.read(samples / name, **options))
        features = ("entities", "relations", "concept_relations")
        return len(documents), *(sum(len(getattr(d, feature)) for d in documents) for feature in features)

    assert counts("pubtator/CDR_sample.txt") == (50, 925, 0, 124)
    assert counts("pubtator/BioRED.Dev.PubTator") == (100, 3533, 0, 1162)
    assert counts("euadr", encoding="latin-1") == (355, 710, 262, 0)
    assert counts("pubmed") == (177, 0, 0, 0)
    assert [document.id for document in bioglean.read(samples / "jats")] == ["PMC3058384", "PMC3585041", "PMC3460867"]


def test_biored_is_the_same_in_its_three_formats(samples):
    def content(name):
        return [
            (d.id, d.text, [(e.type, e.start, e.end, e.refs) for e in d.entities], d.concept_relations)
            for d in bioglean.read(samples / name)
        ]

    assert content("bioc")[:200] == content("pubtator/BioRED.Dev.PubTator") * 2
