"""Reading, decoding and the teachers' dictionary, with no network."""

import random

import numpy as np
import pytest

from bioglean.document import Document, Entity
from bioglean.models.tagger.decoding import Candidate, candidates, variants_first, with_abbreviations
from bioglean.models.tagger.names import Dictionary, invent
from bioglean.models.tagger.reading import OPENS, positions, read
from bioglean.models.tagger.shelf import SURE, Example, batches, shelve
from bioglean.neural.runtime.calibration import logit

TYPES = ["CHEMICAL", "GENE", "VARIANT"]


def chances(*tokens):
    """For one type, from each token's chances of O, B, I, E and S."""
    return np.array(tokens, float)[:, None]


def test_a_span_is_as_likely_as_its_least_likely_tag_and_the_likelier_of_two_stays():
    tags = chances([0, 0.7, 0, 0, 0.3], [0, 0, 0.6, 0.4, 0], [0.2, 0, 0, 0.8, 0], [0.9, 0, 0, 0, 0.1])
    found = candidates(tags, np.zeros(4, int))
    assert [each[:3] for each in found] == [(0, 2, 0), (3, 3, 0)]
    assert [each.logit for each in found] == pytest.approx(logit(np.array([0.6, 0.1])))


def test_no_span_runs_past_its_sentence_or_the_text():
    begins, ends = [0, 1, 0, 0, 0], [0, 0, 0, 1, 0]
    assert candidates(chances(begins, ends, begins), np.array([OPENS, OPENS, 0])) == []


def test_what_may_be_a_variant_is_no_gene():
    proposed = [Candidate(0, 0, 1, 3), Candidate(1, 1, 1, 2), Candidate(1, 1, 2, -1)]
    assert variants_first(proposed, TYPES, lambda _: False) == [(0, 0, 1, 3), (1, 1, 2, 2)]
    assert variants_first(proposed, ["A", "GENE", "C"], lambda _: False) == proposed


def test_an_abbreviation_takes_its_long_forms_type_wherever_it_stands_alone():
    reading = read(Document("d", "NOS rose. Nitric oxide synthase (NOS) fell. NOSs, NOS inhibitor and NOS."))
    assert [use.first for use in reading.uses] == [0, 7, 11, 13, 16]
    nested, long, longer = Candidate(3, 4, 0, 5), Candidate(3, 5, 1, 4), Candidate(13, 14, 0, 1)
    found = [Candidate(0, 0, 0, 2), nested, long, Candidate(7, 7, 1, 3), longer]
    expected = [(0, 0, 1, 0.5), nested, long, (7, 7, 1, 3), (11, 11, 1, 0.5), longer, (16, 16, 1, 0.5)]
    assert with_abbreviations(found, reading, 0.5) == expected
    assert with_abbreviations([found[0], nested], reading, 0.5) == [found[0], nested]


def test_a_variant_is_parted_from_its_gene_and_offsets_index_the_untouched_text():
    text = "😀 <i>BRAFV600E</i> and CYP2D6, rs334"
    reading = read(Document("d", text))
    assert (
        [text[a:b] for a, b in reading.spans] == reading.words == ["😀", "BRAF", "V600E", "and", "CYP2D6", ",", "rs334"]
    )


def test_a_long_text_is_fed_in_bounded_passages_that_answer_once_for_each_token():
    reading = read(Document("d", "tumour necrosis factor (TNF) " + " ".join(f"w{n} TNF" for n in range(3000))))
    feeds = list(reading.feeds())
    assert max(len(feed["words"]) for feed, _ in feeds) == 1026
    whole = shelve([Example(Document("d", " ".join(reading.words)))], []).stream
    spelt = np.concatenate([feed["spelt"][feed["words"][own]] for feed, own in feeds])
    assert (spelt == whole.spellings[whole.words]).all()
    assert [np.count_nonzero(feed["to_long"]) for feed, _ in feeds[:2]] == [510, 0]


def test_gold_mentions_come_back_from_their_targets_and_no_snippet_cuts_one():
    rng, examples, gold, length = random.Random(0), [], set(), 0
    for _ in range(30):
        spans = {(a, a + rng.randrange(3), kind) for kind in (0, 1) for a in range(kind, 16, 4) if rng.random() < 0.5}
        entities = tuple(Entity("T", TYPES[kind], 3 * a, 3 * b + 2, "") for a, b, kind in spans)
        examples.append(Example(Document("d", "ab " * 20, entities), TYPES[:2]))
        gold, length = gold | {(length + a, length + b, kind) for a, b, kind in spans}, length + 20
    shelf = shelve(examples, TYPES)
    assert {each[:3] for each in candidates(shelf.targets / SURE, shelf.stream.flags)} == gold
    assert not shelf.targets[:, 2].any()
    passages = np.concatenate(batches(shelf.passages, 4, rng, shelf.cuts()))
    assert sorted(positions(passages[::2])) == list(range(length))
    assert (passages[:, 0] < passages[:, 1]).all()
    assert not [edge for edge in passages.flat for first, last, _ in gold if first < edge <= last]


def test_the_dictionary_marks_names_however_they_are_spelt():
    dictionary = Dictionary({"GENE": ["TNF-alpha", "IL6"], "DISEASE": ["Tumor", "Yolk Sac Tumors"]})
    marks = dictionary.marks(["TNFα", "and", "IL", "-", "6", "in", "yolk", "sac", "tumor"])
    assert marks.tolist() == [0x1, 0, 0x2, 0x4, 0x8, 0, 0x20, 0x40, 0x90]


def test_an_invented_document_has_other_names_of_the_same_types():
    entities = (Entity("T1", "DISEASE", 3, 7, "gout"), Entity("T2", "SPECIES", 8, 12, "mice"))
    names = {"DISEASE": ["Yolk Sac Tumor", "Tumor, Yolk Sac"], "GENE": ["IL6"]}
    copies = list(invent([Document("d", "In gout mice.", entities)], names, 30, random.Random(0)))
    assert {(each.text, each.entities) for each in copies} == {("In gout mice.", ()), ("In yolk sac tumor mice.", ())}
