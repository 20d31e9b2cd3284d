import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from linked_sentences import linked, ref

from bioglean.document import NEGATION, ConceptRelation, Relation
from bioglean.errors import LimitError
from bioglean.models.concepts import passages
from bioglean.models.concepts.batch import Batch, batches
from bioglean.models.concepts.cues import CLASSES, Cues
from bioglean.models.concepts.examples import examples_of
from bioglean.models.concepts.passages import Schema
from bioglean.models.concepts.priors import Priors
from bioglean.models.concepts.reading import Reader, findings_of, found_scores
from bioglean.models.concepts.styles import Style, answers
from bioglean.models.concepts.wording import wording_of

KINDS = ["CHEMICAL", "DISEASE", "GENE"]
SCHEMA = Schema(KINDS, {("CHEMICAL", "DISEASE"), ("CHEMICAL", "GENE"), ("GENE", "GENE")})
CUES = Cues(CLASSES)


def pairs(document):
    return [{" ".join(each.ids[end][4:] for end in pair) for pair in each.pairs} for each in SCHEMA.passages(document)]


def test_a_pair_is_two_ids_of_related_types_in_any_sentences():
    document = linked("[D gout] and [D pain] fell. [C X] did it. So [C x] and [V v] did.")
    (passage,) = SCHEMA.passages(document)
    assert (pairs(document), len(passage.links)) == ([{"x gout", "x pain"}], 0)


def test_spellings_of_an_id_are_one_concept_and_a_mention_may_have_two_or_none():
    document = linked("[C a] [C b] [D c] [D d].")
    refs = [("D001241",), ("MESH:D001241",), ("D006073", "D010146"), ("-",)]
    entities = tuple(replace(entity, refs=own) for entity, own in zip(document.entities, refs, strict=True))
    (passage,) = SCHEMA.passages(replace(document, entities=entities))
    assert passage.ids == ["MESH:D001241", "MESH:D006073", "MESH:D010146"]
    assert passage.links.tolist() == [[0, 2, 0], [0, 3, 1], [1, 2, 0], [1, 3, 1]]


def test_the_title_goes_with_the_abstract_and_each_section_of_a_full_text_stands_alone():
    document = linked(
        ("title", "title", "[C a] works"),
        ("abstract", "abstract", "It is for [D b]."),
        ("heading", "results", "On [C c]"),
        ("paragraph", "results", "We saw [D d]."),
        ("paragraph", "results", "And [D e]."),
        ("heading", "results", "On [C f]"),
        ("paragraph", "results", "We saw [D g]."),
        ("table", "table", "[C h]"),
        ("table", "table", "[D i]"),
        ("references", "references", "[C j] in [D k]."),
    )
    assert pairs(document) == [{"a b"}, {"c d", "c e"}, {"f g"}]


@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 150), min_size=1, max_size=45))
def test_long_text_is_read_in_bounded_passages_that_part_no_neighbours(sizes):
    sizes = [size if size > 130 else 1 + size % 3 for size in sizes]
    names = [[f"g{line}x{at}" for at in range(size + 1)] for line, size in enumerate(sizes)]
    found = list(SCHEMA.passages(linked(" ".join(f"Then {' '.join(f'[G {n}]' for n in own)}." for own in names))))
    assert all(len(each.mentions) <= passages.MENTIONS and len(each.lines) <= passages.LINES for each in found)
    met = {(p.mentions[a].entity.text, p.mentions[b].entity.text) for p in found for a, b, _ in p.links.tolist()}
    assert met >= {pair for own in names for pair in pairwise(own)}


def test_a_mention_with_hundreds_of_ids_is_refused():
    document = linked("[G a] and [G b]")
    many = replace(document.entities[0], refs=tuple(map(str, range(600))))
    with pytest.raises(LimitError, match="have 601 ids, and the most is 500"):
        list(SCHEMA.passages(replace(document, entities=(many, document.entities[1]))))


@pytest.mark.parametrize(
    ("word", "name"),
    [("Inhibitors", "blocker"), ("inhibited", "down"), ("neuroprotective", "relieve"), ("-", "hyphen"), ("upper", "")],
)
def test_a_word_is_of_the_first_class_that_has_it(word, name):
    assert CUES.names[CUES.of(word)] == name


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("[G A] raises [G B].", 1),
        ("[G A] is blocked by [G B].", -1),
        ("Loss of [G A] reduced [G B].", 1),
        ("[G A] knockdown in cells enhanced the levels of [G B].", -1),
        ("[C A] attenuated [C X]-induced [D B].", -1),
        ("[C A]-induced [D B] was reduced.", 1),
        ("Inhibition of the [G A] protein raised [G B].", -1),
        ("[C A], an inhibitor of [G B], was given.", -1),
        ("[C A] inhibition of [G B] was seen.", -1),
        ("[G A] fell in [G B]-deficient mice.", 1),
        ("The [G A] inhibitor [C B] was given.", -1),
        ("[G A] is inversely related to high [G B].", -1),
        ("The protective effect of [C A] antagonists on [D B].", 1),
        ("[G A] and [G B] were measured.", 0),
    ],
)
def test_the_sign_that_a_sentence_makes_of_its_first_and_last_mentions(text, sign):
    (passage,) = SCHEMA.passages(linked(text))
    link = passage.links[:, :2].tolist().index([0, len(passage.mentions) - 1])
    assert wording_of(Batch([passage]), CUES, KINDS).signs.made[link] == sign


def test_a_passage_is_read_alike_alone_and_among_others():
    reader, draw = Reader([Style("toy", {pair: ["Binds"] for pair in SCHEMA.types})], CLASSES), random.Random(0)
    pieces = [
        "[C a]",
        "[C b]",
        "[G c]",
        "[G d]",
        "[G e]",
        "[D f]",
        "- induced",
        "loss of",
        "inhibitor",
        "raised",
        ". So",
    ]
    texts = (
        " ".join([*draw.choices(pieces, k=draw.randint(0, 25)), "[C a] [G c]"][:: draw.choice([1, -1])])
        for _ in range(60)
    )
    documents = [replace(linked(text), relations=(Relation("CPR:3", "T1", "T2", draw.random()),)) for text in texts]
    priors = Priors({ref("a"): [0, 1, 1], f"{ref('a')}\t{ref('c')}": [1]}, 1, 2)

    def feeds(batch):
        found = found_scores(batch, [findings_of(documents[each.document]) for each in batch.passages])
        read = reader.feeds(batch, reader.wording(batch), 0, found, priors.features(batch))
        return [[array.tolist() for array in feed] for feed in read]

    found = [passage for at, each in enumerate(documents) for passage in SCHEMA.passages(each, at)]
    together = list(batches(found))
    assert len(together) == 4
    assert [feed for batch in together for feed in feeds(batch)] == [feeds(Batch([each]))[0] for each in found]


def related(name, *relations):
    document = linked("[C a] is for [D b], not for [D c].", name=name)
    return replace(document, concept_relations=relations)


def test_a_style_marks_what_its_corpus_states_of_mentioned_ids():
    relations = [
        ConceptRelation("Treats", ref("b"), ref("a"), directed=True),
        ConceptRelation("Causes", ref("a"), ref("c"), modifiers=(NEGATION,)),
        ConceptRelation("Binds", ref("a"), ref("absent")),
    ]
    document = related("1", *relations)
    assert answers(document) == {(ref("b"), ref("a")): ("Treats", 1), (ref("a"), ref("b")): ("Treats", 2)}
    assert Style.learn("toy", [document]).marks == {("CHEMICAL", "DISEASE"): ["Treats"]}


def test_a_training_document_is_not_told_its_own_answer():
    def standing(*labelled):
        documents = [related(name, ConceptRelation("Treats", ref("a"), ref(end))) for name, end in labelled]
        examples, _ = examples_of([documents], Reader([Style.learn("toy", documents)], CLASSES), 1)
        return examples[0].whole.feed.standing

    assert np.array_equal(standing(("1", "b"), ("2", "b")), standing(("1", "c"), ("2", "b")))
    assert not np.array_equal(standing(("1", "b"), ("2", "b")), standing(("1", "b"), ("2", "c")))
