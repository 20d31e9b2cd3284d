import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.document import Document, Entity, Relation
from bioglean.models.relations.candidates import Schema, candidate_pairs, gold_labels

SCHEMA = Schema(("binds",), (("CHEMICAL", "GENE"),))


def document(text, *mentions, relations=()):
    entities = [Entity(f"T{n}", kind, a, b, text[a:b]) for n, (kind, a, b) in enumerate(mentions, 1)]
    return Document("1", text, tuple(entities), tuple(Relation(*relation) for relation in relations))


def test_the_schema_is_what_the_training_data_relates():
    mentions = [("DRUG", 0, 1), ("GENE", 2, 3), ("CELL", 4, 5)]
    train = document("a b c", *mentions, relations=[("up", "T1", "T2"), ("down", "T2", "T1")])
    assert Schema.learn([train]) == Schema(("down", "up"), (("DRUG", "GENE"), ("GENE", "DRUG")))


def test_pairs_have_the_schemas_types_and_stay_within_a_sentence():
    mentions = [("GENE", 0, 3), ("CHEMICAL", 10, 14), ("GENE", 19, 22), ("GENE", 24, 27)]
    pairs = candidate_pairs([document("Abl binds zinc and Src. Ras waits.", *mentions)], SCHEMA)
    assert [(pair.head.text, pair.tail.text) for pair in pairs] == [("zinc", "Abl"), ("zinc", "Src")]


@pytest.mark.parametrize(
    ("chemical", "gene", "expected"),
    [
        ((0, 4), (12, 15), "<chem> zinc </chem> finger <gene> Abl </gene>"),
        ((12, 15), (0, 4), "<gene> zinc </gene> finger <chem> Abl </chem>"),
        ((0, 4), (5, 11), "<chem> zinc </chem> <gene> finger </gene> Abl"),
        ((0, 4), (0, 11), "<gene> <chem> zinc </chem> finger </gene> Abl"),
        ((5, 11), (0, 11), "<gene> zinc <chem> finger </chem> </gene> Abl"),
        ((0, 4), (0, 4), "<chem> <gene> zinc </gene> </chem> finger Abl"),
        ((0, 11), (5, 15), "<chem> zinc <gene> finger </chem> Abl </gene>"),
        ((0, 2), (12, 15), "<chem> zi </chem> nc finger <gene> Abl </gene>"),
    ],
)
def test_tagging(chemical, gene, expected):
    [pair] = candidate_pairs([document("zinc finger Abl", ("CHEMICAL", *chemical), ("GENE", *gene))], SCHEMA)
    assert " ".join(pair.tagged()) == expected


def test_mentions_of_one_type_pair_up_both_ways_under_different_tags():
    pairs = candidate_pairs([document("Abl Src", ("GENE", 0, 3), ("GENE", 4, 7))], Schema(("on",), (("GENE", "GENE"),)))
    assert [" ".join(pair.tagged()) for pair in pairs] == [
        "<gene> Abl </gene> <gene2> Src </gene2>",
        "<gene2> Abl </gene2> <gene> Src </gene>",
    ]


def test_gold_labels_keep_both_types_of_a_pair_and_do_not_leak_between_documents_of_one_id():
    mentions = [("CHEMICAL", 0, 4), ("GENE", 5, 8)]
    relations = [("up", "T1", "T2"), ("binds", "T1", "T2"), ("up", "T1", "T2")]
    documents = [document("zinc Abl", *mentions), document("zinc Abl", *mentions, relations=relations)]
    assert gold_labels(documents, candidate_pairs(documents, SCHEMA)) == [[], ["binds", "up"]]


TEXT = "Ca2+-ATPase (κB) binds 𝛼-zinc"
VISIBLE = st.sampled_from([at for at, character in enumerate(TEXT) if character != " "])
SPANS = st.tuples(VISIBLE, VISIBLE).map(lambda ends: (min(ends), max(ends) + 1))


@given(SPANS, SPANS)
def test_tags_enclose_exactly_their_mention_however_the_two_overlap(chemical, gene):
    [pair] = candidate_pairs([document(TEXT, ("CHEMICAL", *chemical), ("GENE", *gene))], SCHEMA)
    tagged = pair.tagged()
    assert tuple(word for word in tagged if not word.startswith("<")) == pair.words
    for name, entity in (("chem", pair.head), ("gene", pair.tail)):
        inside = tagged[tagged.index(f"<{name}>") : tagged.index(f"</{name}>")]
        assert "".join(word for word in inside if not word.startswith("<")) == entity.text.replace(" ", "")


def test_in_text_with_no_stops_a_pair_is_near_and_has_the_words_around_it():
    text = "Ras " + "and " * 1000 + "zinc binds Abl" + " and" * 1000
    mentions = [("GENE", 0, 3), ("CHEMICAL", 4004, 4008), ("GENE", 4015, 4018)]
    (pair,) = candidate_pairs([document(text, *mentions)], SCHEMA)
    assert " ".join(pair.tagged()) == "and " * 64 + "<chem> zinc </chem> binds <gene> Abl </gene>" + " and" * 64
