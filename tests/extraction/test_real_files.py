"""The ready model's findings in text as people bring it: typeset, marked up, cited, and among other files."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

import bioglean
from bioglean.document import Part
from bioglean.extraction.pipeline import Pipeline
from bioglean.text.view import plain

FAULTS = Path(__file__).parents[1] / "faults"


@pytest.fixture(scope="module")
def ready():
    return bioglean.load()


def run(model, documents):
    return list(Pipeline({"ready": model}).extract(documents))


def pairs(documents):
    found = []
    for document in documents:
        assert all(document.text[e.start : e.end] == e.text for e in document.entities)
        names = {entity.id: plain(entity.text) for entity in document.entities}
        found += [(names[relation.head], names[relation.tail]) for relation in document.relations]
    return found


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("citation-fused-to-name.xml", ("Vemurafenib", "BRAF")),
        ("citation-after-full-stop.xml", ("Aspirin", "COX-1")),
        ("cr-line-ends.txt", ("Celecoxib", "COX-2")),
        ("pdf-ligatures.txt", ("Gefitinib", "EGFR")),
        ("hyphenation-in-names.txt", ("Donepezil", "acetylcholinesterase")),
        ("html-tags-in-table.csv", ("Ketanserin", "5-HT2A")),
        ("mathml-spaces.xml", ("H2O2", "JNK1")),
        ("only-chemicals-marked.pubtator", ("Imatinib", "ABL")),
    ],
)
def test_a_file_gives_its_one_finding(ready, name, right):
    ((head, tail),) = pairs(run(ready, bioglean.read(FAULTS / name)))
    assert (head, tail.removesuffix(" receptor")) == right


@pytest.mark.parametrize(
    ("typeset", "clean"),
    [
        ("Suliﬂoxacin and ﬂuconazole inhibit CYP2C9.", "Sulifloxacin and fluconazole inhibit CYP2C9."),
        ("Rapa\xadmycin inhibits mTOR.", "Rapamycin inhibits mTOR."),
        ("Erlo-\r\ntinib inhibits EGFR, as does gefiti-\r\nnib.", "Erlotinib inhibits EGFR, as does gefitinib."),
        ("Aspirin inhibits COX-1 in the liver.[4,5] EGFR rose.", "Aspirin inhibits COX-1 in the liver. EGFR rose."),
        ("Wortmannin inhibits AKT³.", "Wortmannin inhibits AKT."),
        ("Haloperidol blocks the <i>D</i><sub>2</sub> receptor.", "Haloperidol blocks the D2 receptor."),
        ("Notes on metformin\r\rRapamycin inhibits mTOR", "Notes on metformin\n\nRapamycin inhibits mTOR"),
        ("GEFITINIB INHIBITS EGFR IN RATS.", "gefitinib inhibits EGFR in rats."),
    ],
)
def test_typeset_text_gives_the_findings_and_scores_of_clean_text(ready, typeset, clean):
    theirs, ours = ready.extract([typeset, clean])
    assert pairs([ours]) and str(pairs([theirs])).lower() == str(pairs([ours])).lower()
    assert theirs.relations == ours.relations


def test_no_finding_joins_two_items_of_a_list(ready):
    found = pairs(run(ready, bioglean.read(FAULTS / "list-in-paragraph.nxml")))
    assert {pair for pair in found if pair[0] != "Thalidomide"} == {("Aspirin", "COX-1"), ("Celecoxib", "COX-2")}
    assert not any(tail.startswith("COX") for head, tail in found if head == "Thalidomide")


def test_a_documents_findings_are_the_same_alone_and_after_any_others(ready):
    names = ["all-marked.pubtator", "only-chemicals-marked.pubtator", "pdf-ligatures.txt", "ris-export.txt"]
    documents = [document for name in names for document in bioglean.read(FAULTS / name)]
    alone = [run(ready, [document])[0] for document in documents]
    assert all(document.relations for document in alone)
    assert run(ready, documents * 3) == alone * 3
    assert run(ready, documents[::-1]) == alone[::-1]


def test_a_full_texts_references_are_not_mined(ready, samples):
    (document,) = bioglean.read(path := samples / "bioc/pubtator3-full-text.json.gz")
    (found,) = run(ready, [replace(document, entities=(), concept_relations=())])
    references = [section for section in found.sections if section.part == Part.references]
    listed = json.dumps(json.loads(gzip.decompress(path.read_bytes())))
    assert len(references) == listed.count('"section_type": "REF"') > 0
    assert found.relations and max(entity.end for entity in found.entities) < references[0].start
