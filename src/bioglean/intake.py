"""What a model's `extract` takes from a caller, as checked documents."""

from collections.abc import Iterable

from bioglean.document import Document
from bioglean.errors import BiogleanError
from bioglean.formats.checks import check_document

Inputs = Iterable[Document | str] | Document | str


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
