from dataclasses import replace

import pytest
from event_samples import TRAINING, event_document, spelled

from bioglean.models.events.building import MAX_EVENTS_PER_TRIGGER, broken_rows, build_documents
from bioglean.models.events.frames import Link, make_frames
from bioglean.models.events.schema import Schema

SCHEMA = Schema.learn([*TRAINING, event_document("<x:Loss> of [A:a]", "E1 Regulation x Theme:A")])


def table(document, *links):
    """The document's one frame, with these links between its elements, counted in text order."""
    [frame] = make_frames([document], SCHEMA, mask_entities=False)
    return replace(frame, links=tuple(Link(*link) for link in links))


def build(document, *links):
    return build_documents([document], [table(document, *links)], SCHEMA)[0]


CONTROL = event_document("[A:a] and [B:b] <x:control> [C:c] , [D:d] and [F:f]", "E1 Regulation x")


def test_equally_many_fillers_pair_by_position():
    assert spelled(build(CONTROL, (2, 0, "Cause"), (2, 1, "Cause"), (2, 3, "Theme"), (2, 4, "Theme"))) == [
        "Regulation/control(Cause=a, Theme=c)",
        "Regulation/control(Cause=b, Theme=d)",
    ]


def test_unequally_many_fillers_make_every_combination():
    themes = [(2, column, "Theme") for column in (3, 4, 5)]
    assert spelled(build(CONTROL, (2, 0, "Cause"), (2, 1, "Cause"), *themes)) == [
        f"Regulation/control(Cause={cause}, Theme={theme})" for cause in "ab" for theme in "cdf"
    ]


def test_a_trigger_as_filler_stands_for_each_of_its_events():
    document = event_document("<x:more> <y:output> of [A:a] and [B:b]", "E1 Regulation x", "E2 Expression y")
    assert spelled(build(document, (0, 1, "Theme"), (1, 2, "Theme"), (1, 3, "Theme"))) == [
        "Expression/output(Theme=a)",
        "Expression/output(Theme=b)",
        "Regulation/more(Theme=Expression/output(Theme=a))",
        "Regulation/more(Theme=Expression/output(Theme=b))",
    ]


def test_an_event_that_breaks_the_schema_is_dropped_with_those_above_it():
    document = event_document("<x:more> <y:output> of [A:a]", "E1 Regulation x", "E2 Expression y")
    links = [(0, 1, "Theme"), (1, 2, "Cause")]
    assert broken_rows(table(document, *links), SCHEMA) == [1]
    assert build(document, *links).events == ()


def test_a_term_that_does_not_fit_is_left_off():
    document = event_document("[A:a] <x:binds> {S:here}", "E1 Binding x")
    built = build(document, (1, 0, "Theme"), (1, 2, "Site2"))
    assert spelled(built) == ["Binding/binds(Theme=a)"]
    assert [entity.id for entity in built.entities] == ["A"]


def test_a_cycle_loses_its_weakest_link():
    document = event_document("<x:more> <y:loss> of [A:a]", "E1 Regulation x", "E2 Regulation y")
    built = build(document, (0, 1, "Theme", 0.9), (1, 0, "Cause", 0.6), (1, 2, "Theme", 0.5))
    assert spelled(built) == ["Regulation/loss(Theme=a)", "Regulation/more(Theme=Regulation/loss(Theme=a))"]
    assert [event.score for event in built.events] == pytest.approx([0.5, 0.9])


def test_combinations_are_bounded_and_the_cut_is_logged(caplog):
    document = event_document("<x:control> " + " ".join(f"[T{n}:p{n}]" for n in range(41)), "E1 Regulation x")
    links = [(0, column, "Cause" if column <= 20 else "Theme") for column in range(1, 42)]
    assert len(build(document, *links).events) == MAX_EVENTS_PER_TRIGGER
    assert "keeping 256 events of 'control'" in caplog.text


def test_of_two_terms_never_seen_together_the_likelier_is_kept():
    markup = "[A:a] <x:moves> {S:here} , {U:there}"
    schema = Schema.learn([event_document(markup, "E1 Move x Theme:A AtLoc:S", "E2 Move x Theme:A ToLoc:U")])
    document = event_document(markup, "E1 Move x")
    frame = table(document, (1, 0, "Theme"), (1, 2, "AtLoc", 0.6), (1, 3, "ToLoc", 0.8))
    assert broken_rows(frame, schema) == [1]
    assert spelled(build_documents([document], [frame], schema)[0]) == ["Move/moves(Theme=a, ToLoc=there)"]
