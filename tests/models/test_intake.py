import pytest

from bioglean.document import Document, Entity
from bioglean.errors import BiogleanError
from bioglean.models.intake import as_documents


def test_strings_and_single_inputs_become_documents():
    assert as_documents("Some text.") == [Document("1", "Some text.")]
    assert as_documents(Document("d", "x")) == [Document("d", "x")]
    assert as_documents(iter([Document("d", "x"), "y"])) == [Document("d", "x"), Document("2", "y")]


def test_an_offset_that_does_not_give_its_mention_is_refused():
    with pytest.raises(BiogleanError, match="document d: T1: offsets 0-3 give 'The', not 'p53'"):
        as_documents(Document("d", "The p53", (Entity("T1", "GENE", 0, 3, "p53"),)))
