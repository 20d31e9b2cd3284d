from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.document import SENTENCE, Document, Entity, Section
from bioglean.text.sentences import split_sentences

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
        "Methods\n\n|cells were washed",
        f"Cell culture\n|{PARAGRAPH}",
        "A wrapped line tells that the drug inhibits\nCOX-2 in the gut.",
    ],
)
def test_sentences_start_at_the_bars(marked):
    assert texts(Document("1", marked.replace("|", ""))) == [part.strip() for part in marked.split("|")]


def test_a_given_mention_holds_a_sentence_together_and_an_answer_does_not():
    mention = Entity("T1", "GENE", 4, 14, "Hsp. Seven")
    document = Document("1", "The Hsp. Seven binds.", (mention,))
    assert texts(document) == ["The Hsp. Seven binds."]
    assert texts(replace(document, entities=(replace(mention, given=False),))) == ["The Hsp.", "Seven binds."]


def test_sections_end_sentences_and_a_sentence_section_is_never_split():
    text = "A title One. Two."
    assert texts(Document("1", text, sections=(Section("title", 0, 7),))) == ["A title", "One.", "Two."]
    assert texts(Document("1", text, sections=(Section(SENTENCE, 0, len(text)),))) == [text]


@st.composite
def documents(draw):
    pieces = ["It", "binds", "i.v.", ". ", ".", " ", "\n", "\n\n", "κB", "(", "? ", "𝛼", "\u00a0", "9"]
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
