import json

import pytest
from article_samples import fault, outline
from hypothesis import given
from hypothesis import strategies as st

import bioglean
from bioglean.document import ConceptRelation, Document, Entity, Part, Section
from bioglean.formats.annotations.bioc_parse import bioc_document
from bioglean.formats.losses import Losses

AKT = {"infons": {"type": "Gene", "identifier": "207"}, "text": "AKT", "locations": [{"offset": 10, "length": 3}]}
RECORD = {
    "id": 7,
    "passages": [
        {"infons": {"type": "title"}, "offset": 0, "text": "😀 title"},
        {"infons": {}, "offset": 10, "sentences": [{"offset": 10, "text": "AKT acts.", "annotations": [AKT]}]},
    ],
    "relations": [
        {
            "infons": {"type": "Bind", "score": "0.5", "role1": {"identifier": "207"}, "role2": "Chemical|MESH:D1"},
            "nodes": [{"refid": "0", "role": "0,1"}],
        }
    ],
    "year": 2024,
}
EXPECTED = Document(
    "7",
    "😀 title   AKT acts.",
    (Entity("#1", "Gene", 10, 13, "AKT", ("207",)),),
    sections=(Section("title", 0, 7, "title"), Section("passage", 10, 19), Section("sentence", 10, 19)),
    metadata={"year": 2024},
    concept_relations=(ConceptRelation("Bind", "207", "MESH:D1", score=0.5),),
)
LINE = json.dumps(RECORD)


@pytest.mark.parametrize(
    "shape",
    ['{"documents": [@, @], "key": ""}', '{"PubTator3": [@, @]}', '[{"documents": [@]}, {"documents": [@]}]', "@\n@\n"],
)
@pytest.mark.parametrize("chunk", [1, 1 << 16])
def test_every_wrapping_gives_the_documents_wherever_the_reads_end(read, monkeypatch, shape, chunk):
    monkeypatch.setattr("bioglean.formats.json_values._CHUNK", chunk)
    assert (read("b.json", shape.replace("@", LINE)), read.faults) == ([EXPECTED, EXPECTED], [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"length": 3', '"length": 2', "the annotation #1: offsets 10-12 give 'AK', not 'AKT'"),
        ('"length": 3', '"size": 3', "a part of it has no length"),
        ('"offset": 10, "text"', '"offset": 2, "text"', "the passage at 2 starts inside the one before it"),
        ('"offset": 10, "text"', '"offset": 99999999999, "text"', "over the limit"),
        ('"text": "AKT acts."', '"text": 5', "a value is missing, or not of the kind that BioC has"),
    ],
)
def test_a_bad_document_costs_only_itself(read, old, new, cause):
    assert read("b.json", f'{{"documents": [\n{LINE},\n{LINE.replace(old, new)},\n{LINE}]}}') == [EXPECTED, EXPECTED]
    (message,) = read.faults
    assert message.startswith(f"b.json:3: document 7: {cause}")


@pytest.mark.parametrize("rest", ["", ",", ',{"id": "8", "pass', " {}]}"])
def test_a_file_that_breaks_off_is_reported(read, rest):
    assert read("b.json", f'{{"documents": [\n{LINE}{rest}') == [EXPECTED]
    assert read.faults[0].startswith("b.json:2: malformed JSON")


def test_characters_that_xml_forbids_become_spaces_and_move_no_offset(tmp_path, caplog):
    bioglean.write([Document("7", "a\x0cp53", (Entity("T1", "Gene", 2, 5, "p53"),))], tmp_path / "b.xml")
    assert list(bioglean.read(tmp_path / "b.xml")) == [Document("7", "a p53", (Entity("T1", "Gene", 2, 5, "p53"),))]
    assert caplog.messages == ["writing bioc-xml: changed: control characters, to spaces (1)"]


@pytest.mark.parametrize("format", ["xml", "json"])
def test_the_bioc_library_reads_what_is_written(tmp_path, annotated, format):
    library = pytest.importorskip(f"bioc.bioc{format}")
    bioglean.write([annotated], tmp_path / "b", f"bioc-{format}")
    collection = library.loads((tmp_path / "b").read_text("utf-8").replace(' encoding="UTF-8"', ""))
    pytest.importorskip("bioc").validate(collection)
    (document,) = collection.documents
    mentions = {annotation.id: annotation.text for annotation in document.passages[0].annotations}
    assert [mentions[node.refid] for node in document.relations[0].nodes] == ["α-Lipoic acid", "NF-κB"]


def mentions(document):
    return [(entity.text, entity.start, entity.end) for entity in document.entities]


def one_passage(text, stated, *spans, offset=0):
    locations = [{"offset": start, "length": length} for start, length in spans]
    annotation = {"infons": {"type": "Gene"}, "text": stated, "locations": locations}
    return {"offset": offset, "text": text, "annotations": [annotation]}


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("pubtator-normalised-mention.json", ("TNF-α", 20, 25)),
        ("bioc-byte-offsets.xml", ("aspirin", 9, 16)),
        ("bioc-discontinuous-mention.xml", ("alpha receptors", 18, 42)),
    ],
)
def test_known_faults(name, last):
    assert mentions(*fault(name))[-1] == last


@pytest.mark.parametrize(
    ("passage", "mention"),
    [
        (one_passage("NF-κB acts", "NF-kappaB", (0, 5)), ("NF-κB", 0, 5)),
        (one_passage("Sjögren–AKT", "Sjogren-Akt", (0, 11)), ("Sjögren–AKT", 0, 11)),
        (one_passage("TNF-α acts", "TNF-α", (0, 6)), ("TNF-α", 0, 5)),
        (one_passage("𝛼 and AKT.", "AKT", (7, 3)), ("AKT", 6, 9)),
        (one_passage("IL-1 and -6", "IL-6", (0, 2), (9, 2)), ("IL -6", 0, 11)),
        (one_passage("IL-1 and -6", "IL-1 and -6", (0, 2), (9, 2)), ("IL -6", 0, 11)),
        (one_passage("TNF-α acts", "IL-1b", (0, 5)), None),
        (one_passage("a TNF-α acts", "TNF-a", (1, 6)), None),
        (one_passage("IL-1 and -6", "IL-8", (0, 2), (9, 2)), None),
    ],
)
def test_a_mention_is_what_its_offsets_give_unless_they_are_wrong(read, passage, mention):
    found = read("b.json", json.dumps({"id": "1", "passages": [passage]}))
    assert (list(map(mentions, found)), len(read.faults)) == (([[mention]], 0) if mention else ([], 1))


@given(
    st.lists(st.text("aµ—😀", min_size=1, max_size=4), min_size=1, max_size=4), st.sampled_from(["utf-8", "utf-16-le"])
)
def test_offsets_in_bytes_or_utf_16_give_what_offsets_in_characters_give(starts, encoding):
    def document(length):
        passages, at = [], 0
        for start in starts:
            passages.append(one_passage(f"{start} κB.", "κB", (at + length(start) + 1, length("κB")), offset=at))
            at += length(f"{start} κB.") + 1
        return bioc_document({"id": "1", "passages": passages}, Losses())

    assert document(lambda text: len(text.encode(encoding)) // len("a".encode(encoding))) == document(len)


def test_a_full_text_is_named_by_its_pmc_id_and_an_abstract_by_its_pmid(read):
    (document,) = fault("pubtator-fulltext-id.xml")
    assert (document.id, document.metadata) == ("PMC9000010", {"pmid": "90000091", "pmcid": "PMC9000010"})
    title = {"offset": 0, "text": "AKT", "infons": {"journal": "Liver Int. 2012 Mar;14(2):50. doi: 10.5555/l.1."}}
    full, short = ({"id": name, "pmcid": "PMC12345", "passages": [title]} for name in ("12345", "90000092"))
    known = {"pmcid": "PMC12345", "doi": "10.5555/l.1", "year": 2012, "journal": "Liver Int"}
    assert [(each.id, each.metadata) for each in read("b.json", json.dumps({"PubTator3": [full, short]}))] == [
        ("PMC12345", known),
        ("90000092", known | {"pmid": "90000092"}),
    ]


@pytest.mark.parametrize(
    ("infons", "part"),
    [
        ({"section_type": "REF", "type": "title"}, "references"),
        ({"type": "ref"}, "references"),
        ({"section_type": "TABLE", "type": "table_caption"}, "caption"),
        ({"section_type": "TABLE", "type": "table"}, "table"),
        ({"section_type": "CONCL", "type": "title_1"}, "discussion"),
        ({"section_type": "ABBR"}, "body"),
        ({"type": "abstract_title_1"}, "abstract"),
        ({"type": "title_1"}, None),
    ],
)
def test_a_passages_infons_give_its_part(read, infons, part):
    record = {"id": "1", "passages": [{"offset": 0, "text": "AKT", "infons": infons}]}
    assert outline(*read("b.json", json.dumps(record))) == [(part, "AKT")]


@pytest.mark.parametrize("format", ["bioc-xml", "bioc-json"])
def test_parts_and_what_is_known_of_the_paper_survive_a_round_trip(tmp_path, caplog, format):
    sections = tuple(Section("paragraph", at, at + 1, part.value) for at, part in enumerate(Part))
    metadata = {"pmid": "7", "year": 2020, "publication_types": ["A, B"], "retracted": True, "retracts": ["8"]}
    document = Document("PMC1", "x" * len(Part), sections=sections, metadata=metadata)
    bioglean.write([document], tmp_path / "b", format)
    assert (list(bioglean.read(tmp_path / "b")), caplog.messages) == ([document], [])


def test_a_real_full_text(samples):
    (document,) = bioglean.read(samples / "bioc/pubtator3-full-text.json.gz")
    assert (document.id, document.metadata["pmid"], document.metadata["year"]) == ("PMC3446384", "22429397", 2012)
    assert [section.part for section in document.sections].count("references") == 53
