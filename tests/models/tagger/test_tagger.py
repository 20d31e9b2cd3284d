import random
from dataclasses import replace

import numpy as np
import pytest

from bioglean.corpora.splits import load_split
from bioglean.document import Document, Entity
from bioglean.files import write_json
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.jobs.predict import predict_entities
from bioglean.models.tagger.decoding import candidates
from bioglean.models.tagger.layout import LONGEST, lay_out
from bioglean.models.tagger.settings import Network
from bioglean.models.tagger.tagger import Tagger
from bioglean.models.tagger.training import train_tagger
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training
from bioglean.scoring.entities import score_entities


def document(name, rng, length=6):
    """A word in capitals is a chemical. With `kinase` after it, the two are also a gene."""
    text, entities = "😀 α\r\n", []
    for _ in range(length):
        word, kind = "".join(rng.choices("abcd", k=3)), rng.randrange(4)
        if kind < 2:
            entities.append(("CHEMICAL", len(text), len(text) + 3))
        if kind == 0:
            entities.append(("GENE", len(text), len(text) + 10))
        text += [f"{word.upper()} kinase ", f"{word.upper()} and ", f"{word} ", "on "][kind]
    return Document(name, text, tuple(Entity(f"T{n}", *e, text[e[1] : e[2]]) for n, e in enumerate(entities, 1)))


@pytest.fixture(scope="module")
def corpus(tiny_encoder, tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("tagger"), random.Random(0)
    ids = {split: [f"{split}{n}" for n in range(size)] for split, size in {"train": 80, "tune": 15, "test": 15}.items()}
    write_jsonl((document(name, rng) for names in ids.values() for name in names), folder / "documents.jsonl")
    write_json(folder / "splits.json", ids)
    training = Training(epochs=15, batch_size=8, learning_rate=0.02, warmup_steps=0, precision="float32")
    settings = Network(layers=1, lstm=16, letters=16, dropout=0, word_dropout=0, training=training)
    train_tagger([folder], tiny_encoder, settings, Run(device="cpu"), folder / "model")
    return folder


@pytest.mark.parametrize("plain", [False, True])
def test_it_learns_case_and_nesting_also_past_the_encoders_limit(corpus, plain):
    gold = [*load_split(corpus, "test"), document("long", random.Random(1), 400), Document("empty", "")]
    found = Tagger.load(corpus / "model", "cpu", plain).extract([replace(each, entities=()) for each in gold])
    assert score_entities(gold[:-2], found[:-2]).total.f1 == 100
    assert score_entities(gold[-2:], found[-2:]).total.f1 > 95
    assert all(each.text[e.start : e.end] == e.text for each in found for e in each.entities)


def test_a_tagged_corpus_owes_nothing_to_the_gold_entities(corpus, tmp_path):
    wrong = [replace(d, entities=(Entity("T1", "GENE", 6, 7, d.text[6]),)) for d in load_split(corpus, "test")]
    write_jsonl(wrong, tmp_path / "documents.jsonl")
    write_json(tmp_path / "splits.json", {"folds": {"2": {"test": [each.id for each in wrong]}}})
    predict_entities(corpus / "model", tmp_path, ["test"], 2, "cpu", tmp_path / "tagged")
    assert score_entities(load_split(corpus, "test"), load_split(tmp_path / "tagged", "test", 2)).total.f1 == 100


def test_of_two_spans_of_one_type_that_overlap_the_likelier_stays(vocabulary):
    logits = np.full((3, LONGEST, 2), -30.0)
    logits[0, 1, 0], logits[1, 1, 0], logits[1, 0, 1], logits[2, 1, 1] = 1, 2, 0, 9  # the last runs past the sentence
    found = candidates(lay_out([Document("1", "a bb c")], vocabulary), [logits])
    assert list(found) == [(0, 2, 4, 1, 0), (0, 2, 6, 0, 2)]


def test_a_mention_counts_only_with_its_type_and_exact_offsets():
    def having(*entities):
        return [Document("d", "abcd", tuple(Entity(f"T{n}", *each, "") for n, each in enumerate(entities)))]

    total = score_entities(having(("A", 0, 1), ("A", 2, 4)), having(("B", 0, 1), ("A", 2, 3), ("A", 0, 1))).total
    assert (total.gold, total.answer, total.gold_match) == (2, 3, 1)
