import json

import pytest

import bioglean
from bioglean.document import ConceptRelation, Document, Entity, Section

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
    sections=(Section("title", 0, 7), Section("passage", 10, 19), Section("sentence", 10, 19)),
    concept_relations=(ConceptRelation("Bind", "207", "MESH:D1", score=0.5),),
)
LINE = json.dumps(RECORD)


@pytest.mark.parametrize(
    "shape",
    ['{"documents": [@, @], "key": ""}', '{"PubTator3": [@, @]}', '[{"documents": [@]}, {"documents": [@]}]', "@\n@\n"],
)
@pytest.mark.parametrize("chunk", [1, 1 << 16])
def test_every_wrapping_gives_the_documents_wherever_the_reads_end(read, monkeypatch, shape, chunk):
    monkeypatch.setattr("bioglean.formats.annotations.bioc_json._CHUNK", chunk)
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
    (fault,) = read.faults
    assert fault.startswith(f"b.json:3: document 7: {cause}")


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
