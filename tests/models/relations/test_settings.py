import pytest
from pydantic import ValidationError

from bioglean.models.relations.settings import Relations, embeddings_of


def test_only_a_bilstms_name_has_embeddings():
    assert [embeddings_of(name) for name in ("glove+cse", "words", "svm")] == [["glove", "cse"], ["words"], []]


@pytest.mark.parametrize(
    ("models", "message"),
    [(["words+bert"], "may join only"), (["cse+cse"], "an embedding twice")],
)
def test_a_malformed_model_name_is_refused(models, message):
    with pytest.raises(ValidationError, match=message):
        Relations(models=models)


def test_a_corpus_may_have_its_own_epochs():
    settings = Relations(bilstm={"training": {"epochs": 7}}, bilstm_epochs={"gad": 2})
    assert [settings.bilstm_for(corpus).training.epochs for corpus in ("chemprot", "gad")] == [7, 2]
