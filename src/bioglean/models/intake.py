"""What a model's `extract` takes from a caller, as checked documents."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.formats.checks import check_document

Inputs = Iterable[Document | str] | Document | str
#: Whether a call to a model holds all of the user's input. If not, that it has nothing to look for means little.
WHOLE_INPUT = ContextVar("whole_input", default=True)


@contextmanager
def in_chunks() -> Iterator[None]:
    token = WHOLE_INPUT.set(False)
    try:
        yield
    finally:
        WHOLE_INPUT.reset(token)


def as_documents(inputs: Inputs) -> list[Document]:
    """A string is a document with no entities, named by its place among the inputs, from 1."""
    items = [inputs] if isinstance(inputs, Document | str) else inputs
    documents = [Document(str(at), item) if isinstance(item, str) else item for at, item in enumerate(items, 1)]
    for document in documents:
        try:
            check_document(document.unannotated())
        except ValueError as error:
            raise BiogleanError(f"document {document.id}: {error}") from None
    return documents
