import pickle
from dataclasses import replace

from bioglean.document import Argument, ConceptRelation, Document, Entity, Event, Relation, Section, Trigger

ENTITY = Entity("T1", "GENE", 0, 3, "A B", ("NCBIGene:1",), ((0, 1), (2, 3)), False, 0.5, "ready", "A1BG")


def test_a_changed_copy_keeps_all_else():
    assert ENTITY.changed(id="T2", name=None) == replace(ENTITY, id="T2", name=None) != ENTITY


def test_a_document_is_pickled_whole():
    event = Event("E1", "Binding", Trigger(4, 9, "binds", "T2"), (Argument("Theme", "T1"),), ("Negation",), 0.5, "m")
    relation = Relation("CPR:4", "T1", "T1", 0.9, "m", "INHIBITOR", ("Speculation",))
    concepts = ConceptRelation("Bind", "a", "b", "Novel", 0.7, "m", ("Negation",), ((0, 9),), True)
    layers = (ENTITY,), (relation,), (event,), (("T1",),), (Section("title", 0, 9, "title"),), {"year": 1}, (concepts,)
    document = Document("1", "A B binds", *layers, marked=True)
    copy = pickle.loads(pickle.dumps(document))
    assert (copy, copy.marked) == (document, True)
