import re
from collections import Counter

import pytest

from bioglean.corpora.exclusion import Exclusion, normalise
from bioglean.corpora.literature.local import read_text_file
from bioglean.corpora.literature.plan import DEMO_TEXT
from bioglean.corpora.prepare import prepare_corpus
from bioglean.corpora.registry import CORPORA
from bioglean.corpora.splits import load_all, load_split
from bioglean.formats.chemprot import EVALUATED

NAMES = [name for name, corpus in CORPORA.items() if corpus.demo]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    for name in NAMES:
        prepare_corpus(name, CORPORA[name].demo, folder / name)
    return folder


def sentences(texts):
    return {sentence for text in texts for sentence in re.split(r"(?<=\.)\s+", text.strip())}


@pytest.mark.parametrize(("split", "abstracts"), [("train", 42), ("dev", 6), ("test", 6)])
def test_every_chemprot_split_has_the_five_types(prepared, split, abstracts):
    documents = load_split(prepared / "demo-chemprot", split)
    assert len(documents) == abstracts
    assert {relation.type for document in documents for relation in document.relations} == set(EVALUATED)


def test_gad_is_balanced(prepared):
    assert Counter(len(row.relations) for row in load_all(prepared / "demo-gad")) == {0: 80, 1: 80}


def test_the_events_cover_the_hard_cases(prepared):
    documents = load_split(prepared / "demo-ge11", "train")
    events = [event for document in documents for event in document.events]
    arguments = {(argument.role, argument.ref[0]) for event in events for argument in event.arguments}
    assert len({event.type for event in events}) == 9
    assert arguments >= {("Theme", "E"), ("Cause", "E"), ("Cause", "T"), ("Theme2", "T"), ("Site", "T"), ("ToLoc", "T")}
    assert {modifier for event in events for modifier in event.modifiers} == {"Negation", "Speculation"}
    assert any(" " in event.trigger.text for event in events)
    assert len({event.type for event in events if event.trigger.text == "overexpression"}) == 2
    assert any(document.equivalents for document in documents)
    assert [document.events for document in load_split(prepared / "demo-ge11", "test")] == [(), ()]


@pytest.mark.parametrize("name", NAMES)
def test_no_evaluation_sentence_is_trained_on(prepared, name):
    corpus = CORPORA[name]
    for fold in corpus.folds:
        trained = sentences(document.text for document in load_split(prepared / name, "train", fold))
        for split in (*corpus.scored, *corpus.blind):
            assert trained.isdisjoint(sentences(each.text for each in load_split(prepared / name, split, fold)))


def test_the_pretraining_text_shares_nothing_with_the_corpora(prepared):
    documents = [document for name in NAMES for document in load_all(prepared / name)]
    lines = [line for record in read_text_file(DEMO_TEXT) for line in record.lines]
    exclusion = Exclusion((document.id, document.text) for document in documents)
    assert len(lines) == 150
    assert sentences(lines).isdisjoint(sentences(document.text for document in documents))
    assert not any(exclusion.is_quoted_in(normalise(line)) for line in lines)
