"""A model folder of any kind, and the tagger that goes with it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from bioglean.document import Document
from bioglean.extraction.entity_types import TypeMap
from bioglean.extraction.names import model_names
from bioglean.extraction.pipeline import Model
from bioglean.models import registry
from bioglean.models.component import Component
from bioglean.neural.manifest import MODEL, TAGGER, read_manifest
from bioglean.paths import READY


class _LazyTagger:
    """Loaded at its first use, which an input that lists all its entities never makes."""

    needs, gives = (), ("entities",)

    def __init__(self, folder: Path, device: str = "auto", plain: bool = False) -> None:
        self._where, self.entity_types = (folder, device, plain), read_manifest(folder)["types"]

    @cached_property
    def _tagger(self) -> Component:
        return registry.load(*self._where)

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        return self._tagger.extract(documents)


def load_model(folder: Path, device: str = "auto", plain: bool = False, ready: Path = READY) -> Model:
    """A model whose entity types are all among the `ready` tagger's gets that tagger."""
    (name,) = model_names([folder])
    if read_manifest(folder)["kind"] == "bundle":
        return Model(name, registry.load(folder / MODEL, device, plain), (_LazyTagger(folder / TAGGER, device, plain),))
    component, tagger = registry.load(folder, device, plain), _LazyTagger(ready / TAGGER)
    covered = set(map(TypeMap(component.entity_types, {}).match, tagger.entity_types))
    return Model(name, component, (tagger,) if covered >= set(component.entity_types) else ())
