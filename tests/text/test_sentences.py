from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.document import SENTENCE, Document, Entity, Section
from bioglean.text.sentences import analysed, sentence_spans, split_sentences

PARAGRAPH = "Cells were " + "washed and " * 12 + "counted."


def texts(document):
    return [document.text[sentence.start : sentence.end] for sentence in split_sentences(document)]


@pytest.mark.parametrize(
    "marked",
    [
        "It binds. |It works! |Why? |p53 knows.",
        'They said "stop." |(A) Blots are shown.',
        "Rats got 5 mg i.v. Ketamine or saline (Fig. 2, 4 vs. 9%).",
        "The U.S. Army grew E. coli, e.g. K12, as Lee et al. (1999) did.",
        "The drug was given i.p. |The rats slept.",
        "Cells made NO. |Arginine raised it above WT. |Binding took 3 kcal/mol. |Heat undid it.",
        "Both were studied. |beta-blockers won. |They were measured. |(-)-Nicotine lost.",
        "It is safe in adults.|Children need less.",
        "Targets:\n|1) aspirin inhibits COX-1\n|2) imatinib inhibits ABL\n|- gefitinib blocks EGFR",
        "It rose (Fig.\n2) and fell.",
        "Methods\n\n|cells were washed",
        f"Cell culture\n|{PARAGRAPH}",
        "It fails in the liver.[4,5] |Next it binds COX-1 [6]. |It is cleared.7,8 |That is all.¹² |Or not.",
        "Aspirin and platelets\r\r|Celecoxib inhibits COX-2",
        "We saw that\n|• aspirin inhibits COX-1\n|- EGFR rose",
        "Title<h4>|Aims</h4>|aspirin was given<br/>|rats slept",
        "A wrapped line tells that the drug inhibits\nCOX-2 in the gut.",
    ],
)
def test_sentences_start_at_the_bars(marked):
    document, parts = Document("1", marked.replace("|", "")), marked.split("|")
    assert [document.text[start:end] for start, end in sentence_spans(document)] == parts
    assert [sentence.start for sentence in split_sentences(document)] == [0, *accumulate(map(len, parts[:-1]))]


def test_references_have_no_sentences():
    sections = (Section("text", 0, 9, "results"), Section("ref", 10, 30, "references"), Section("fig", 31, 37))
    assert texts(Document("1", "It binds. Lee. Aspirin. Blood. Blots.", sections=sections)) == ["It binds.", "Blots."]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("GEFITINIB INHIBITS EGFR AND HER2 IN RATS.", "gefitinib inhibits EGFR and HER2 in rats ."),
        ("A ROLE FOR AKT AND MTOR. Akt rose.", "a role for Akt and MTOR . Akt rose ."),
        ("EGFR, VEGFR, PDGFR", "EGFR , VEGFR , PDGFR"),
        ("ASPIRIN INHIBITS mTOR AND p53", "aspirin inhibits mTOR and p53"),
        ("RESULTS: AURKA rose.", "RESULTS : AURKA rose ."),
    ],
)
def test_a_sentence_in_capitals_is_read_as_prose(text, seen):
    assert [word for sentence in split_sentences(Document("1", text)) for word in sentence.words] == seen.split()


def test_a_tag_between_two_words_is_no_space():
    (sentence,) = split_sentences(Document("1", "PPAR-<i>γ</i> is"))
    assert (sentence.words, sentence.joined) == (("PPAR", "-", "γ", "is"), (False, True, True, False))


def test_a_given_mention_is_never_hidden():
    (sentence,) = split_sentences(Document("1", "Compound [12] binds [3].", (Entity("T1", "X", 10, 12, "12"),)))
    assert sentence.words == ("Compound", "[", "12", "]", "binds", ".")


def test_a_given_mention_holds_a_sentence_together_and_an_answer_does_not():
    mention = Entity("T1", "GENE", 4, 14, "Hsp. Seven")
    document = Document("1", "The Hsp. Seven binds.", (mention,))
    assert texts(document) == ["The Hsp. Seven binds."]
    assert texts(replace(document, entities=(replace(mention, given=False),))) == ["The Hsp.", "Seven binds."]


def test_sections_end_sentences_and_a_sentence_section_is_never_split():
    text = "A title One. Two."
    assert texts(Document("1", text, sections=(Section("title", 0, 7),))) == ["A title", "One.", "Two."]
    assert texts(Document("1", text, sections=(Section(SENTENCE, 0, len(text)),))) == [text]


CLEAN = ["It", "binds", "i.v.", ". ", "!", " ", "\n", "\n\n", "κB", "(", "? ", "𝛼", "\u00a0", "9"]
TYPESET = [*CLEAN, "ﬁ", "\xad", "-\n", "\r", "<sub>", "</sub>", "<p>", " [4,5]", "&alpha;", "₂", "¹²", "AKT IS ON "]


@st.composite
def documents(draw, pieces=CLEAN):
    text = "".join(draw(st.lists(st.sampled_from(pieces), max_size=30)))
    visible = [at for at, character in enumerate(text) if not character.isspace()]
    ends = draw(st.lists(st.tuples(st.sampled_from(visible), st.sampled_from(visible)), max_size=4)) if visible else []
    spans = [(min(pair), max(pair) + 1) for pair in ends]
    return Document("1", text, tuple(Entity(f"T{n}", "X", a, b, text[a:b]) for n, (a, b) in enumerate(spans)))


@given(documents())
def test_the_words_are_the_text_at_their_offsets_and_nothing_is_lost(document):
    sentences = split_sentences(document)
    words = [word for sentence in sentences for word in sentence.words]
    assert words == [document.text[start:end] for sentence in sentences for start, end in sentence.tokens]
    assert "".join(words) == "".join(document.text.split())


@given(documents())
def test_each_mention_is_whole_tokens_of_exactly_one_sentence(document):
    found = []
    for sentence in split_sentences(document):
        for entity in sentence.entities:
            first, stop = sentence.cover(entity.start, entity.end)
            found.append((entity.id, sentence.tokens[first][0], sentence.tokens[stop - 1][1]))
    assert sorted(found) == [(entity.id, entity.start, entity.end) for entity in document.entities]


@given(documents())
def test_the_order_of_the_entities_does_not_matter(document):
    assert split_sentences(replace(document, entities=document.entities[::-1])) == split_sentences(document)


@given(documents(TYPESET))
def test_in_typeset_text_tokens_are_in_order_and_each_mention_has_some_in_one_sentence(document):
    sentences = split_sentences(document)
    offsets = [at for sentence in sentences for token in sentence.tokens for at in token]
    assert offsets == sorted(offsets) and all(0 <= at <= len(document.text) for at in offsets)
    covered = [e.id for sentence in sentences for e in sentence.entities if range(*sentence.cover(e.start, e.end))]
    assert sorted(covered) == [entity.id for entity in document.entities]
    assert split_sentences(analysed(document)) == sentences


@given(documents(TYPESET))
def test_the_spans_of_the_sentences_make_up_the_text(document):
    assert "".join(document.text[start:end] for start, end in sentence_spans(document)) == document.text
