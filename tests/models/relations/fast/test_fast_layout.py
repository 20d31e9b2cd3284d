import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.document import Document, Entity
from bioglean.errors import BiogleanError
from bioglean.models.fast.layout import VIEW, Layout, lay_out, views
from bioglean.models.relations.candidates import Schema, candidate_pairs
from bioglean.neural.slots.vocabulary import Slots

SCHEMA = Schema(("up",), (("CHEMICAL", "GENE"), ("GENE", "GENE")))


def mention(name, kind, text, *spans):
    fragments = spans if spans[1:] else ()
    return Entity(name, kind, spans[0][0], spans[-1][1], " ".join(text[a:b] for a, b in spans), fragments=fragments)


def spelt(layout, vocabulary):
    return ["".join(vocabulary.tokenizer.id_to_token(piece).strip("#") for piece in bag) for bag in layout.slots.bags]


def test_each_mention_is_one_slot_also_when_nested_or_discontinuous(vocabulary):
    text = "no ups a or b kit x"
    entities = (
        mention("T1", "CHEMICAL", text, (0, 2)),
        mention("T2", "GENE", text, (7, 8), (14, 17)),
        mention("T3", "GENE", text, (12, 17)),
        mention("T4", "Species", text, (18, 19)),
    )
    (layout,) = lay_out([Document("d", text, entities)], SCHEMA, vocabulary)
    assert [spelt(layout, vocabulary)[at] for at in layout.at] == ["no", "akit", "bkit"]
    assert "".join(spelt(layout, vocabulary)) == "noupsakitorbkitx"
    assert layout.slots.marks[layout.at, 0].tolist() == [1, 4, 4]
    assert np.count_nonzero(layout.slots.marks) == 3
    assert layout.pairs.tolist() == [[0, 1], [0, 2], [1, 2], [2, 1]]


def test_the_pairs_are_those_of_every_other_model(vocabulary, splits):
    documents = splits["test"]
    ours = [
        (layout.document, layout.mentions[head], layout.mentions[tail])
        for layout in lay_out(documents, SCHEMA, vocabulary)
        for head, tail in layout.pairs
    ]
    assert ours == [(pair.document, pair.head, pair.tail) for pair in candidate_pairs(documents, SCHEMA)] != []


@given(st.integers(2, 3 * VIEW), st.data())
def test_a_pair_reads_both_its_mentions_once_and_in_text_order(size, data):
    ends = data.draw(st.lists(st.integers(0, size - 1), min_size=2, max_size=2, unique=True))
    layout = Layout(0, [], Slots([()] * size, np.zeros((size, 1))), np.array(ends), np.array([[0, 1]]))
    (slots,) = views(layout).slots.tolist()
    assert slots == sorted(set(slots))
    assert len(slots) == min(size, VIEW)
    assert {*ends} <= {*slots} <= {*range(size)}


def test_a_sentence_past_the_limit_is_refused(vocabulary):
    entities = tuple(Entity(f"T{at}", "GENE", 0, 1, "a") for at in range(1001))
    with pytest.raises(BiogleanError, match="a sentence has 1001 mentions close together"):
        lay_out([Document("d", "a " * 1001, entities)], SCHEMA, vocabulary)
