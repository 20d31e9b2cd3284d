import shutil
from dataclasses import replace

import numpy as np
import pytest

from bioglean.document import Relation
from bioglean.models.finetuned.network import finetune
from bioglean.models.finetuned.spec import Finetuned
from bioglean.models.registry import load
from bioglean.models.relations.candidates import candidate_pairs
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training
from bioglean.scoring.relations import score_relations


def easy(documents):
    """A task that a tiny random encoder learns in moments: a sentence's pairs are related if it names g1."""
    both = (Relation("up", "T1", "T2"), Relation("up", "T1", "T3"))
    return [replace(document, relations=both if "g1" in document.text else ()) for document in documents]


@pytest.fixture(scope="module")
def model(splits, prepared, tiny_encoder, tmp_path_factory):
    """Its encoder's folder is gone by the time it is used."""
    folder = tmp_path_factory.mktemp("finetuned")
    encoder = shutil.copytree(tiny_encoder, folder / "encoder")
    rates = {"learning_rate": 5e-3, "encoder_learning_rate": 5e-3}
    settings = Finetuned(training=Training(epochs=10, warmup_steps=5, precision="float32", **rates))
    corpus = prepared(train=easy(splits["train"]), dev=easy(splits["dev"]))
    finetune(corpus, "dev", encoder, settings, Run(1, "cpu"), folder / "model")
    shutil.rmtree(encoder)
    return folder / "model"


def test_it_learns_and_loads_from_its_folder_alone(model, splits):
    found = load(model, "cpu").extract(splits["test"])
    assert score_relations(easy(splits["test"]), found).total.f1 > 85  # relating every pair scores 57


def test_probabilities_depend_on_the_tags_but_on_neither_batch_size_nor_order(model, splits):
    extractor = load(model, "cpu")
    pairs = candidate_pairs(splits["test"], extractor.schema)
    together = np.log(extractor.classifier(pairs))
    assert np.abs(together[0::2] - together[1::2]).max() > 1e-4
    extractor.classifier.batch_size = 1
    assert np.log(extractor.classifier(pairs[::-1])[::-1]) == pytest.approx(together, abs=1e-4)
