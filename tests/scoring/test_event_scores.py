from dataclasses import astuple, replace

import pytest

from bioglean.document import Argument, Document, Entity, Event, Trigger
from bioglean.scoring.events import score_events
from bioglean.scoring.triggers import score_triggers

TEXT = "A (B) strongly up-regulates the output of C at its tail, binding D."
PROTEINS = tuple(Entity(f"T{n}", "Protein", TEXT.index(p), TEXT.index(p) + 1, p) for n, p in enumerate("ABCD", 8))


def event(name, kind, words, *arguments, modifiers=()):
    trigger = Trigger(TEXT.index(words), TEXT.index(words) + len(words), words)
    return Event(name, kind, trigger, tuple(Argument(*a.split(":")) for a in arguments), modifiers)


def site(name, words):
    return Entity(name, "Entity", TEXT.index(words), TEXT.index(words) + len(words), words, given=False)


def document(*events, terms=(), equivalents=()):
    return Document("d", TEXT, PROTEINS + terms, events=events, equivalents=equivalents)


def counts(gold, predicted, *options):
    """gold, gold_match, answer, answer_match"""
    return astuple(score_events([gold], [predicted], *options).total)


OUTPUT = event("E1", "Gene_expression", "output", "Theme:T10")


@pytest.mark.parametrize(
    ("words", "approximate", "strict"),
    [("regulates", 1, 1), ("up-regulates the", 1, 0), ("gul", 1, 0), ("strongly up-regulates", 0, 0), ("the o", 0, 0)],
)
def test_an_approximate_span_may_reach_one_word_further(words, approximate, strict):
    gold, predicted = (document(event("E1", "Regulation", w, "Theme:T10")) for w in ("regulates", words))
    assert (counts(gold, predicted)[1], counts(gold, predicted, "strict")[1]) == (approximate, strict)


def test_an_inner_event_needs_only_its_themes_when_approximate():
    outer = event("E2", "Regulation", "strongly", "Theme:E1")
    gold = document(event("E1", "Regulation", "regulates", "Theme:T10", "Cause:T8"), outer)
    predicted = document(event("E1", "Regulation", "regulates", "Theme:T10"), outer)
    assert counts(gold, predicted) == (2, 1, 2, 1)
    assert counts(gold, predicted, "strict") == (2, 0, 2, 0)


def test_an_equivalent_protein_is_as_good_and_makes_a_duplicate():
    first, second = (event(f"E{n}", "Regulation", "regulates", "Theme:T10", f"Cause:T{n}") for n in (8, 9))
    assert counts(document(first, equivalents=(("T8", "T9"),)), document(second)) == (1, 1, 1, 1)
    assert counts(document(first, equivalents=(("T8", "T9"),)), document(first, second)) == (1, 1, 1, 1)
    assert counts(document(first), document(first, second)) == (1, 1, 2, 1)


def test_a_second_right_answer_is_neither_right_nor_wrong():
    wider = event("E2", "Gene_expression", "the output", "Theme:T10")
    assert counts(document(OUTPUT), document(OUTPUT, wider)) == (1, 1, 1, 1)


@pytest.mark.parametrize(("role", "right"), [("Site", 1), ("Site2", 0)])
def test_a_site_goes_with_its_theme_and_counts_in_task_2(role, right):
    gold = document(event("E1", "Binding", "binding", "Theme:T9", "Theme2:T10", "Site2:s"), terms=(site("s", "tail"),))
    answer = event("E1", "Binding", "binding", f"{role}:x", "Theme:T10", "Theme2:T9")
    predicted = document(answer, terms=(site("x", "its tail"),))
    assert counts(gold, predicted) == (1, 1, 1, 1)
    assert counts(gold, predicted, "approximate", 2) == (1, right, 1, right)


def test_task_3_counts_modifiers_alone():
    gold = document(replace(OUTPUT, modifiers=("Negation",)))
    predicted = document(replace(OUTPUT, modifiers=("Negation", "Speculation")))
    by_type = score_events([gold], [predicted], task=3).by_type
    assert {kind: astuple(c) for kind, c in by_type.items()} == {"Negation": (1, 1, 1, 1), "Speculation": (0, 0, 1, 0)}


def test_repeated_roles_match_in_any_order_and_an_event_needs_no_argument():
    bare = event("E2", "Growth", "output")
    gold = document(event("E1", "Pathway", "binding", "Participant:T8", "Participant2:T10"), bare)
    same = document(event("E1", "Pathway", "binding", "Participant:T10", "Participant:T8"), bare)
    other = document(event("E1", "Pathway", "binding", "Participant:T8", "Participant2:T8"), bare)
    assert (counts(gold, same), counts(gold, other)) == ((2, 2, 2, 2), (2, 1, 2, 1))


def test_events_in_a_cycle_are_wrong():
    loop = document(OUTPUT, event("E2", "Regulation", "the", "Theme:E3"), event("E3", "Regulation", "the", "Theme:E2"))
    assert counts(loop, loop) == (3, 1, 3, 1)


def test_only_genia_has_types_that_are_not_counted():
    predicted = document(OUTPUT, event("E2", "Binding", "binding", "Theme:T11"), event("E3", "Death", "tail"))
    assert counts(document(OUTPUT), predicted) == (1, 1, 2, 1)
    assert counts(document(OUTPUT, event("E2", "Growth", "the")), predicted) == (2, 1, 3, 1)


def test_a_document_without_predictions_is_all_misses():
    score = score_events([document(OUTPUT), replace(document(OUTPUT), id="e")], [document(OUTPUT)])
    assert {name: astuple(c) for name, c in score.by_document.items()} == {"d": (1, 1, 1, 1), "e": (1, 0, 0, 0)}
    assert (score.total.precision, score.total.recall, round(score.total.f1, 2)) == (100, 50, 66.67)


def test_a_trigger_counts_once_and_needs_exact_offsets():
    bindings = (event(f"E{n}", "Binding", "binding", f"Theme:T{n}") for n in (8, 9))
    predicted = document(event("E1", "Binding", "binding"), event("E2", "Gene_expression", "the output"))
    assert astuple(score_triggers([document(OUTPUT, *bindings)], [predicted]).total) == (2, 1, 2, 1)
