import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bioglean.document import Argument, Document, Entity, Event, Relation, Trigger
from bioglean.errors import BiogleanError, InputError
from bioglean.formats.standoff import read_standoff, write_a2, write_standoff, write_submission

TEXT = "β-TrCP (FWD1) binds no\r\ntail of IκB."
A1 = "T9\tProtein 0 6\tβ-TrCP\nT2\tProtein 8 12\tFWD1\nT10\tProtein 32 35\tIκB\n"
A2 = """*\tEquiv T9 T2
T11\tBinding 14 19\tbinds
T12\tEntity 24 28\ttail
E1\tBinding:T11 Theme:T9 Theme2:T10 Site2:T12
M1\tNegation E1
"""


def read(folder, a1=A1, a2=A2):
    for suffix, content in {".txt": TEXT, ".a1": a1, ".a2": a2}.items():
        (folder / f"d.1{suffix}").write_bytes(content.encode())
    (document,) = read_standoff(folder)
    return document


def event(name, kind, *arguments, modifiers=()):
    return Event(name, kind, Trigger(14, 19, "binds"), tuple(Argument(*a.split(":")) for a in arguments), modifiers)


def test_every_kind_of_line_is_read(tmp_path):
    document = read(tmp_path)
    assert (document.id, document.text, document.equivalents) == ("d.1", TEXT, (("T9", "T2"),))
    assert [(e.id, e.given) for e in document.entities] == [("T9", True), ("T2", True), ("T10", True), ("T12", False)]
    binding = event("E1", "Binding", "Theme:T9", "Theme2:T10", "Site2:T12", modifiers=("Negation",))
    assert document.events == (replace(binding, trigger=Trigger(14, 19, "binds", "T11")),)


def test_line_order_and_windows_habits_do_not_matter(tmp_path):
    untidy = "\ufeff" + " \r\n\r\n".join(reversed(A2.splitlines()))
    assert read(tmp_path, a2=untidy) == read(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("24 28", "23 27", r"a2:3: T12: offsets 23-27 give .*CRLF"),
        ("T12\t", "T10\t", "a2:3: the id T10 is used twice"),
        ("Site2:T12", "Site2:T13", "a2:4: E1 refers to T13"),
        ("Site2:T12", "T12", "a2:4: expected a name and an id"),
        ("Binding:T11", "Regulation:T11", "a2:4: E1 is a Regulation, but its trigger T11 is a Binding"),
        ("Negation E1", "Negation E2", "a2:5: M1 refers to E2"),
        ("14 19", "14", "a2:2: expected a line like"),
        ("M1", "X1", "a2:5: 'X1' is not a standoff id"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, a2=A2.replace(old, new))


def test_annotations_without_their_text_are_refused(tmp_path):
    (tmp_path / "other.a2").write_text("")
    with pytest.raises(InputError, match=r"there is no other\.txt"):
        read(tmp_path)


def test_the_a2_is_numbered_ordered_and_free_of_duplicates(tmp_path):
    given = read(tmp_path).unannotated()
    sites = tuple(Entity(name, "Entity", 24, 28, "tail", given=False) for name in ("T1", "x"))
    events = (
        event("E2", "Regulation", "Cause:T2", "Theme:b"),
        event("E1", "Regulation", "Theme:a", "Cause:T2", modifiers=("Speculation",)),
        event("a", "Binding", "Site:T1", "Theme:T10", "Theme2:T9"),
        event("b", "Binding", "Theme:T9", "Theme2:T10", "Site2:x", modifiers=("Negation",)),
    )
    predicted = replace(given, entities=given.entities + sites, events=events)
    write_a2([predicted, replace(given, id="empty")], tmp_path / "out")
    assert (tmp_path / "out/d.1.a2").read_text().splitlines() == [
        "T11\tBinding 14 19\tbinds",
        "T12\tRegulation 14 19\tbinds",
        "T13\tEntity 24 28\ttail",
        "E1\tBinding:T11 Theme:T9 Theme2:T10 Site2:T13",
        "E2\tRegulation:T12 Theme:E1 Cause:T2",
        "M1\tNegation E1",
        "M2\tSpeculation E2",
    ]
    write_submission(tmp_path / "out", tmp_path / "submission.tar.gz")
    with tarfile.open(tmp_path / "submission.tar.gz") as archive:
        assert archive.getnames() == ["d.1.a2", "empty.a2"]
        assert archive.getmember("empty.a2").size == 0


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ([Document("a", TEXT), Document("a", TEXT)], "two documents have the id a"),
        ([Document("10.1000/x", TEXT)], "cannot be the name of a file"),
        ([Document("a", TEXT, events=(event("E1", "Regulation", "Theme:E1"),))], "in a circle"),
        ([Document("a", TEXT, events=(event("E1", "Regulation", "Theme:T7"),))], "E1 refers to T7"),
    ],
)
def test_what_standoff_cannot_hold_leaves_no_output(tmp_path, documents, message):
    with pytest.raises(BiogleanError, match=message):
        write_a2(documents, tmp_path / "out")
    assert not list(tmp_path.iterdir())


@given(st.text("aβ😀 \t\n\r\u2028", min_size=4, max_size=12), st.data())
def test_text_and_offsets_survive_a_round_trip(text, data):
    a, b, c, d = sorted(data.draw(st.sets(st.integers(0, len(text)), min_size=4, max_size=4)))
    entities = (
        Entity("drug", "CHEMICAL", a, c, text[a:c], refs=("MESH:D1",)),
        Entity("T1", "GENE", a, d, f"{text[a:b]} {text[c:d]}", fragments=((a, b), (c, d))),
    )
    with tempfile.TemporaryDirectory() as folder:
        write_standoff([Document("d", text, entities, (Relation("CPR:4", "drug", "T1"),))], Path(folder, "out"))
        (found,) = read_standoff(Path(folder, "out"))
    renamed = (replace(entities[0], id="T1"), replace(entities[1], id="T2"))
    assert found == Document("d", text, renamed, (Relation("CPR:4", "T1", "T2"),))
