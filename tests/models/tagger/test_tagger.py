"""Training on made-up corpora, and what the trained tagger does."""

import gzip
import random
from dataclasses import replace

import pytest

from bioglean.corpora.registry import CORPORA
from bioglean.corpora.splits import load_split
from bioglean.corpora.vocabularies.fetch import build_vocabularies
from bioglean.document import Document, Entity
from bioglean.errors import InputError
from bioglean.files import sha256, write_json
from bioglean.formats.annotations.jsonl import write_jsonl
from bioglean.jobs.predict import predict_entities
from bioglean.models.tagger import course
from bioglean.models.tagger.settings import Tagger as Settings
from bioglean.models.tagger.settings import Teachers
from bioglean.models.tagger.tagger import Tagger
from bioglean.models.tagger.training import lessons_of, train_tagger
from bioglean.neural.training.run import Run
from bioglean.neural.training.settings import Training
from bioglean.scoring.entities import score_entities

SHAPE = {"rows": 500, "width": 8, "units": 16, "lstm": 16, "dropout": 0, "word_dropout": 0}
CPU = Run(device="cpu")


def training(epochs):
    rates = {"learning_rate": 0.02, "encoder_learning_rate": 0.02}
    return Training(epochs=epochs, batch_size=8, warmup_steps=0, precision="float32", **rates)


def document(name, rng, length=6, types=("CHEMICAL", "GENE")):
    """A word in capitals is a chemical. With `kinase` after it, the two are also a gene. `gout` is a disease."""
    text, entities = "😀 α\r\n", []
    for _ in range(length):
        word, kind = "".join(rng.choices("abcd", k=3)), rng.randrange(4)
        entities += [("CHEMICAL", len(text), len(text) + 3)] * (kind < 2)
        entities += [("GENE", len(text), len(text) + 10)] * (kind == 0)
        entities += [("DISEASE", len(text), len(text) + 4)] * (kind == 3)
        text += [f"{word.upper()} kinase ", f"{word.upper()} and ", f"{word} ", "gout "][kind]
    marked = (Entity(f"T{n}", *e, text[e[1] : e[2]]) for n, e in enumerate(entities, 1) if e[0] in types)
    return Document(name, text, tuple(marked))


def write_corpus(folder, selection, types=("CHEMICAL", "GENE")):
    sizes, rng = {"train": 80, selection: 15, "test": 15}, random.Random(folder.name)
    ids = {split: [f"{folder.name}-{split}{n}" for n in range(size)] for split, size in sizes.items()}
    write_jsonl((document(name, rng, 6, types) for names in ids.values() for name in names), folder / "documents.jsonl")
    write_json(folder / "splits.json", ids)
    return folder


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = write_corpus(tmp_path_factory.mktemp("tagger") / "mine", "tune")
    train_tagger([folder], Settings(**SHAPE, training=training(12)), CPU, folder / "model")
    return folder


@pytest.fixture(scope="module")
def two(tmp_path_factory):
    """One corpus marks no diseases, and the other no genes."""
    root = tmp_path_factory.mktemp("corpora")
    return [write_corpus(root / name, "dev", CORPORA[name].types) for name in ("chemprot", "bc5cdr")]


def f1(model, gold, plain=False):
    found = Tagger.load(model, "cpu", plain).extract([replace(each, entities=()) for each in gold])
    assert all(each.text[e.start : e.end] == e.text and 0 < e.score <= 1 for each in found for e in each.entities)
    return score_entities(gold, found).total.f1


@pytest.mark.parametrize("plain", [False, True])
def test_it_learns_case_and_nesting_also_in_text_with_no_sentence_end(corpus, plain):
    assert f1(corpus / "model", load_split(corpus, "test"), plain) == 100
    assert f1(corpus / "model", [document("long", random.Random(1), 2000), Document("empty", "")], plain) > 98


def test_a_documents_mentions_and_scores_owe_nothing_to_its_neighbours(corpus):
    tagger, documents = Tagger.load(corpus / "model", "cpu"), load_split(corpus, "test")
    assert tagger.extract(documents) == [tagger.extract([each])[0] for each in documents]


def test_a_tagged_corpus_owes_nothing_to_the_gold_entities(corpus, tmp_path):
    wrong = [replace(d, entities=(Entity("T1", "GENE", 6, 7, d.text[6]),)) for d in load_split(corpus, "test")]
    write_jsonl(wrong, tmp_path / "documents.jsonl")
    write_json(tmp_path / "splits.json", {"folds": {"2": {"test": [each.id for each in wrong]}}})
    predict_entities(corpus / "model", tmp_path, ["test"], 2, "cpu", tmp_path / "tagged")
    assert score_entities(load_split(corpus, "test"), load_split(tmp_path / "tagged", "test", 2)).total.f1 == 100


def test_a_corpus_with_no_entities_is_refused(tmp_path):
    with pytest.raises(InputError, match="needs entities in both"):
        train_tagger([write_corpus(tmp_path / "mine", "tune", ())], Settings(**SHAPE), CPU, tmp_path / "model")


def fully_marked():
    return [document(str(n), random.Random(n), 6, ("CHEMICAL", "GENE", "DISEASE")) for n in range(15)]


def test_a_type_that_a_corpus_does_not_mark_is_unknown_there(two, tmp_path):
    train_tagger(two, Settings(**SHAPE, repeats={}, training=training(8)), CPU, tmp_path / "model")
    assert f1(tmp_path / "model", fully_marked()) == 100


def test_what_is_chosen_on_is_never_learnt_from(two):
    for step, sizes in {1: (80, 15), 5: (92, 3)}.items():
        first, again = lessons_of([two[0], two[0]], Settings(selection_step=step), CPU)
        assert (len(first.train), len(first.selection), again.train) == (*sizes, [])
        assert not {each.id for each in first.train} & {each.id for each in first.selection}


def test_teachers_pass_on_every_type_and_a_broken_run_resumes_to_the_same_model(two, tmp_path, monkeypatch, caplog):
    build_vocabularies(tmp_path / "vocabularies", CORPORA["demo-biored"].demo.parent)
    with gzip.open(tmp_path / "train-0.txt.gz", "wt", encoding="utf-8") as text:
        text.writelines(document("", random.Random(-n)).text.replace("\r\n", " ") + "\n" for n in range(1, 40))
    teachers = Teachers(**SHAPE, layers=2, count=2, invented=10, pretraining=training(1), training=training(5))
    settings = Settings(**SHAPE, repeats={}, teachers=teachers, training=training(3))

    def train(name, run=CPU):
        train_tagger(two, settings, run, tmp_path / name, tmp_path, tmp_path / "vocabularies")
        return sha256(tmp_path / name)

    expected = train("whole")
    assert f1(tmp_path / "whole", fully_marked()) == 100

    run, judge, epochs = replace(CPU, checkpoint=tmp_path / "state.pt", checkpoint_seconds=0), course.Course.judge, []
    with monkeypatch.context() as patch, pytest.raises(IndexError):  # in the second teacher's second epoch
        patch.setattr(course.Course, "judge", lambda *both: epochs.append(0) or [judge(*both)][len(epochs) // 7])
        train("broken", run)
    with caplog.at_level("INFO"):
        assert train("resumed", run) == expected
    assert (caplog.text.count("resuming after the last epoch"), caplog.text.count("resuming in epoch 2")) == (2, 1)


def test_a_mention_counts_only_with_its_type_and_exact_offsets():
    def having(*entities):
        return [Document("d", "abcd", tuple(Entity(f"T{n}", *each, "") for n, each in enumerate(entities)))]

    total = score_entities(having(("A", 0, 1), ("A", 2, 4)), having(("B", 0, 1), ("A", 2, 3), ("A", 0, 1))).total
    assert (total.gold, total.answer, total.gold_match) == (2, 3, 1)
