import shutil
from dataclasses import replace

import pytest

from bioglean.document import Relation
from bioglean.errors import InputError
from bioglean.models.baselines.floors import train_floor
from bioglean.models.relations.extractor import load_extractor
from bioglean.neural.manifest import WEIGHTS, write_manifest
from bioglean.neural.training.run import Run


@pytest.fixture(scope="module")
def models(data, train_toy_bilstm, tmp_path_factory):
    found = {name: tmp_path_factory.mktemp("floor") / name for name in ("svm", "always-positive")}
    for name, folder in found.items():
        train_floor(name, data, {}, Run(), folder)
    return {**found, "bilstm": train_toy_bilstm(epochs=1)[0]}


@pytest.mark.parametrize("name", ["svm", "always-positive", "bilstm"])
def test_with_no_candidates_documents_come_back_bare_and_a_warning_names_the_types(models, splits, caplog, name):
    extractor = load_extractor(models[name], "cpu")
    assert extractor.extract([]) == []
    document = replace(splits["dev"][0], entities=(), relations=(Relation("old", "T1", "T2"),))
    assert extractor.extract([document]) == [replace(document, relations=())]
    assert "CHEMICAL and GENE" in caplog.text


def test_documents_that_share_an_id_keep_their_own_relations(models, splits):
    extractor = load_extractor(models["svm"])
    documents = [replace(document, id="same") for document in splits["test"][:4]]
    assert extractor.extract(documents) == [extractor.extract([document])[0] for document in documents]


@pytest.mark.parametrize("name", ["svm", "bilstm"])
def test_damaged_weights_are_named(models, tmp_path, name):
    model = shutil.copytree(models[name], tmp_path / "model")
    (model / WEIGHTS).write_bytes((model / WEIGHTS).read_bytes()[:-9])
    with pytest.raises(InputError, match=f"{WEIGHTS}: damaged or changed"):
        load_extractor(model, "cpu")


@pytest.mark.parametrize(("kind", "message"), [("static", "not a relation model"), ("relations", "it lacks method")])
def test_another_folder_is_refused(tmp_path, kind, message):
    write_manifest(tmp_path, kind)
    with pytest.raises(InputError, match=message):
        load_extractor(tmp_path)
