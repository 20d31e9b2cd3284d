"""Relations and nested molecular events from biomedical text."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bioglean.document import Document
    from bioglean.events.extractor import EventExtractor
    from bioglean.relations.extractor import RelationExtractor

# Every import of the package passes through here, so each function imports what it needs when it is called.


def read(path: Path | str) -> Iterator["Document"]:
    """The documents of a file, or of a ChemProt or standoff folder, one at a time."""
    from bioglean.formats import inputs

    return inputs.read(path)


def load(folder: Path | str, device: str = "auto") -> "EventExtractor | RelationExtractor":
    """The trained model in a folder, ready to `extract` from documents."""
    from bioglean.manifest import read_manifest

    if read_manifest(Path(folder))["kind"] == "events":
        from bioglean.events.extractor import EventExtractor

        return EventExtractor.load(Path(folder), device=device)
    from bioglean.relations.extractor import load_extractor

    return load_extractor(Path(folder), device=device)
