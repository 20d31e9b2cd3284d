import pytest

import bioglean
from bioglean.document import Argument, Document, Entity, Event, Relation, Trigger


@pytest.fixture
def read(tmp_path):
    """Save a file and read it. Its faults, less the folder's path, are then in `read.faults`."""

    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        faults = []
        documents = list(bioglean.read(tmp_path / name, skip=faults.append, **options))
        read.faults = [str(fault).removeprefix(f"{tmp_path}/") for fault in faults]
        return documents

    return read


@pytest.fixture
def annotated():
    """A relation after an emoji and a Greek letter, and a negated event that takes another."""
    text = "😀 α-Lipoic acid inhibits NF-κB.  IL-2 does not raise the degradation of p53."
    entities = (
        Entity("T1", "Chemical", 2, 15, "α-Lipoic acid", ("MESH:D008063",)),
        Entity("T2", "Gene", 25, 30, "NF-κB", ("4790", "5970")),
        Entity("T3", "Gene", 33, 37, "IL-2"),
        Entity("T4", "Gene", 72, 75, "p53"),
    )
    inner = Event("E1", "Protein_catabolism", Trigger(57, 68, "degradation"), (Argument("Theme", "T4"),), (), 0.9, "ev")
    arguments = (Argument("Theme", "E1"), Argument("Cause", "T3"))
    outer = Event("E2", "Positive_regulation", Trigger(47, 52, "raise"), arguments, ("Negation",), 0.6, "ev")
    return Document("d1", text, entities, (Relation("CPR:4", "T1", "T2", 0.98, "rel"),), (inner, outer))
