import shutil
from dataclasses import replace

import pytest

from bioglean.document import Relation
from bioglean.errors import InputError
from bioglean.models.baselines.always_positive import train_always_positive
from bioglean.models.baselines.settings import Svm
from bioglean.models.baselines.svm import train_svm
from bioglean.models.registry import load
from bioglean.neural.manifest import WEIGHTS
from bioglean.neural.training.run import Run


@pytest.fixture(scope="module")
def models(corpus, train_toy_bilstm, tmp_path_factory):
    found = {name: tmp_path_factory.mktemp("floor") / name for name in ("svm", "always-positive")}
    train_svm(corpus, "dev", Svm(), Run(), found["svm"])
    train_always_positive(corpus, "dev", Run(), found["always-positive"])
    return {**found, "bilstm": train_toy_bilstm(epochs=1)[0]}


@pytest.mark.parametrize("name", ["svm", "always-positive", "bilstm"])
def test_with_no_candidates_documents_come_back_bare(models, splits, name):
    extractor = load(models[name], "cpu")
    assert extractor.extract([]) == []
    document = replace(splits["dev"][0], entities=(), relations=(Relation("old", "T1", "T2"),))
    assert extractor.extract([document]) == [replace(document, relations=())]


def test_documents_that_share_an_id_keep_their_own_relations(models, splits):
    extractor = load(models["svm"])
    documents = [replace(document, id="same") for document in splits["test"][:4]]
    assert extractor.extract(documents) == [extractor.extract([document])[0] for document in documents]


@pytest.mark.parametrize("name", ["svm", "bilstm"])
def test_damaged_weights_are_named(models, tmp_path, name):
    model = shutil.copytree(models[name], tmp_path / "model")
    (model / WEIGHTS).write_bytes((model / WEIGHTS).read_bytes()[:-9])
    with pytest.raises(InputError, match=f"{WEIGHTS}: damaged or changed"):
        load(model, "cpu")
