import pytest
from event_samples import TRAINING, event_document

from bioglean.document import Argument
from bioglean.models.events.schema import Schema, numbered

SCHEMA = Schema.learn(TRAINING)


def test_the_inventory_comes_from_the_documents():
    assert SCHEMA.entity_types == ["Protein"]
    assert SCHEMA.span_types == ["Binding", "Expression", "Regulation", "Entity"]
    assert SCHEMA.roles == ["Cause", "Site2", "Theme", "Theme2"]
    assert SCHEMA.needs_entity


@pytest.mark.parametrize(
    ("event_type", "slots", "allowed"),
    [
        ("Regulation", [("Theme", "event")], True),
        ("Regulation", [("Theme", "entity"), ("Cause", "entity")], True),
        ("Regulation", [("Cause", "entity")], False),
        ("Regulation", [], False),
        ("Expression", [("Theme", "entity"), ("Cause", "entity")], False),
        ("Expression", [("Theme", "event")], False),
        ("Binding", [("Theme", "entity"), ("Site2", "term")], False),
        ("Binding", [("Theme", "entity"), ("Theme2", "entity"), ("Site2", "term")], True),
        ("Binding", [("Theme", "entity"), ("Theme2", "entity")], True),
        ("Unheard_of", [("Theme", "entity")], False),
    ],
)
def test_the_papers_constraints_are_learned(event_type, slots, allowed):
    assert SCHEMA.allows(event_type, slots) is allowed


def test_a_theme_is_required_only_where_the_corpus_always_has_one():
    schema = Schema.learn([*TRAINING, event_document("<x:Apoptosis> followed.", "E1 Death x")])
    assert schema.allows("Death", [])
    assert not schema.allows("Binding", [])
    assert not schema.needs_entity


def test_repeated_roles_are_numbered():
    arguments = [Argument("Theme", "A"), Argument("Theme", "B"), Argument("Theme2", "C"), Argument("Cause", "D")]
    assert [argument.role for argument in numbered(arguments)] == ["Theme", "Theme2", "Theme3", "Cause"]
