"""How the config says to read a user's files: as the options of `bioglean extract` do."""

from bioglean.formats.names import InputFormat
from bioglean.settings import Settings


class Reading(Settings):
    format: InputFormat | None = None
    """With null, it is recognised."""
    encoding: str = "utf-8"
    text_column: str | None = None
    """In a table, where the header does not settle it."""
    id_column: str | None = None
    """In a table, the column of the document ids."""
