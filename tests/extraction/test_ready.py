"""The model that ships in the package, on bare text."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import bioglean
from bioglean.corpora.registry import CORPORA
from bioglean.document import Document, Entity
from bioglean.errors import BiogleanError
from bioglean.extraction.pipeline import Pipeline
from bioglean.files import read_json, visible_files
from bioglean.jobs.extraction.bundle import fetch_bundle
from bioglean.jobs.extraction.settings import Shard
from bioglean.jobs.extraction.shards import extract_shard
from bioglean.neural.manifest import write_manifest
from bioglean.neural.runtime.session import takes_export
from bioglean.paths import EXAMPLES, READY
from bioglean.scoring.entities import score_entities
from bioglean.scoring.relations import score_relations

TEXT = "Aspirin inhibits COX-1 expression."


@pytest.fixture(scope="module")
def ready():
    return bioglean.load()


def findings(documents):
    texts = [{entity.id: entity.text for entity in document.entities} for document in documents]
    return {(t[r.head], r.type, t[r.tail]) for d, t in zip(documents, texts, strict=True) for r in d.relations}


def run(model, documents, **options):
    return list(Pipeline({"m": model}, **options).extract(documents))


def test_it_is_small_and_holds_no_vocabulary():
    assert sum(file.stat().st_size for file in visible_files(READY)) <= 60_000_000
    assert {file.name for file in visible_files(READY)} == {
        "README.md",
        "model.json",
        "int8.onnx.gz",
        "gate.onnx.gz",
        "pairs.onnx.gz",
        "table.onnx.gz",
        "weights.safetensors",
        "names.json.gz",
        "config.json",
        "networks.onnx",
        "priors.json.gz",
    }


def test_the_examples_have_a_finding_of_each_kind(ready):
    found = findings(run(ready, bioglean.read(EXAMPLES)))
    assert found >= {("Celecoxib", "CPR:4", "COX-2"), ("Midazolam", "CPR:9", "CYP3A4")}
    assert {kind for _, kind, _ in found} >= {"CPR:3", "CPR:4", "CPR:5", "CPR:6", "CPR:9"}
    assert not any(head == "caffeine" for head, _, _ in found)


def test_offsets_index_the_users_own_text(ready):
    (found,) = ready.extract(f"\ufeff😀 Notes on α.\r\n\r\n{TEXT}")
    assert findings([found]) == {("Aspirin", "CPR:4", "COX-1")}
    assert [(e.start, e.end) for e in found.entities][-2:] == [(18, 25), (35, 40)]


def test_the_end_of_a_sentence_past_the_encoders_limit_is_read(ready):
    text = "In the liver, in the lung, " * 150 + "aspirin inhibits COX-1."
    assert findings(ready.extract(text)) == {("aspirin", "CPR:4", "COX-1")}


def test_a_document_gets_the_types_that_it_marks_none_of_whatever_its_neighbours_mark():
    ready = bioglean.load(link=False)
    given = Document("d", TEXT, (Entity("T1", "Drug", 0, 7, "Aspirin", ("MESH:D001241",)),))
    other = Document("e", "AKT", (Entity("T1", "Gene", 0, 3, "AKT"),))
    (found,) = run(ready, [given])
    assert run(ready, [other, given, other]) == [other, found, other]
    assert run(ready, [given, other], tag="never") == [given, other]
    listed = replace(given, marked=True)
    assert (run(ready, [listed]), run(ready, [listed], tag="missing")) == ([given], [found])
    assert found.entities == (
        *given.entities,
        Entity("T2", "GENE", 17, 22, "COX-1", score=pytest.approx(1, abs=0.05), model="ready"),
    )
    assert findings([found]) == {("Aspirin", "CPR:4", "COX-1")}
    with pytest.raises(BiogleanError, match="the input has no entities"):
        run(ready, [Document("d", TEXT)], tag="never")


def test_a_retracted_paper_gives_no_findings_and_is_counted(ready, caplog):
    retracted = Document("d", TEXT, metadata={"retracted": True})
    assert run(ready, [retracted]) == [retracted]
    assert "which give no findings: 1" in caplog.text


def test_a_shared_tasks_empty_list_of_entities_means_none(ready, tmp_path):
    (tmp_path / "d.txt").write_text(TEXT)
    (tmp_path / "d.a1").touch()
    assert [len(d.entities) for d in run(ready, [*bioglean.read(tmp_path), Document("bare", TEXT)])] == [0, 2]


@pytest.mark.parametrize(("tail", "types"), [("Protein", ["CHEMICAL", "GENE"]), ("Anatomy", [])])
def test_another_model_borrows_the_tagger_if_that_finds_all_its_types(tmp_path, tail, types):
    schema = {"labels": ["x"], "types": [["Drug", tail]], "answer": "x"}
    write_manifest(tmp_path, "relations", method="always-positive", threshold=None, settings={}, **schema)
    (found,) = bioglean.load(tmp_path).extract(TEXT)
    assert ([entity.type for entity in found.entities], len(found.relations)) == (types, len(types) // 2)


def test_text_with_nothing_that_the_model_takes_is_a_true_none_found(tmp_path):
    schema = {"labels": ["x"], "types": [["Protein", "Protein"]], "answer": "x"}
    write_manifest(tmp_path, "relations", method="always-positive", threshold=None, settings={}, **schema)
    document = Document("d", "Patients received aspirin.")
    assert run(bioglean.load(tmp_path), [document]) == [document]


def test_a_shard_with_no_entity_of_a_known_type_is_listed_and_fails_nothing(tmp_path):
    (tmp_path / "in.txt").write_text("7|t|Flu.\n7\t0\t3\tFlu\tSpecies\t11320\n")
    extract_shard(tmp_path / "in.txt", [], READY, Shard(tag="never"), tmp_path / "out")
    ((_, fault),) = read_json(tmp_path / "out/skipped.json")
    assert "none of the input's entity types (Species) is known" in fault


def test_a_fetched_copy_gives_the_same_without_the_hub(ready, tmp_path, monkeypatch):
    expected = ready.extract(TEXT)
    fetch_bundle(READY, tmp_path / "ready")
    monkeypatch.delattr("bioglean.neural.slots.stored.cached_vocabulary")
    assert bioglean.load(tmp_path / "ready").extract(TEXT) == expected


def test_in_pytorch_it_finds_the_same_with_the_weights_of_its_exports(ready):
    expected, found = (run(model, bioglean.read(EXAMPLES)) for model in (ready, bioglean.load(plain=True)))
    assert min(score(expected, found).total.f1 for score in (score_entities, score_relations)) > 95
    assert found != expected


def test_it_stays_on_the_cpu_beside_a_gpu_unless_told(monkeypatch):
    monkeypatch.setattr("bioglean.neural.runtime.session.which", lambda _: "nvidia-smi")
    monkeypatch.setattr("bioglean.neural.training.device.choose_device", lambda _: SimpleNamespace(type="cuda"))
    assert [takes_export(READY / "model", device, False) for device in ("auto", "cpu", "cuda")] == [True, True, False]


def test_it_still_scores_as_its_card_says_on_a_part_of_chemprot(ready, mirror):
    gold = list(bioglean.read(mirror / "chemprot" / CORPORA["chemprot"].parts["test"]))[:60]
    found = ready.extract(replace(document, entities=(), relations=(), marked=False) for document in gold)
    two_types = [replace(d, entities=tuple(e for e in d.entities if e.type in ("CHEMICAL", "GENE"))) for d in found]
    assert score_entities(gold, two_types).total.f1 > 85
    assert score_relations(gold, found).total.f1 > 58
