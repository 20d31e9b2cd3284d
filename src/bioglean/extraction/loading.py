"""A model folder of any kind, and the tagger that goes with it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from bioglean.document import Document
from bioglean.extraction.entity_types import TypeMap
from bioglean.models.intake import Inputs, as_documents
from bioglean.models.registry import load as _load
from bioglean.neural.manifest import MODEL, TAGGER, read_manifest
from bioglean.paths import READY


class Model(Protocol):
    @property
    def task(self) -> str: ...

    @property
    def entity_types(self) -> Collection[str]: ...

    def extract(self, documents: Inputs) -> list[Document]: ...


@dataclass(frozen=True)
class LazyTagger:
    """Loaded at its first use, which an input with entities never makes."""

    folder: Path
    device: str = "auto"
    plain: bool = False
    task = "entities"

    @cached_property
    def entity_types(self) -> list[str]:
        return list(read_manifest(self.folder)["types"])

    @cached_property
    def _tagger(self) -> Model:
        return _load(self.folder, self.device, self.plain)

    def prepare(self) -> None:
        """Load it now, so that a failure is not taken for the fault of a document."""
        self._tagger  # noqa: B018

    def extract(self, documents: Inputs) -> list[Document]:
        return self._tagger.extract(documents)


@dataclass(frozen=True)
class WithTagger:
    """A relation or event model that also takes bare text."""

    model: Any
    tagger: LazyTagger

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "model"), name)

    def extract(self, documents: Inputs, *more: Any, **options: Any) -> list[Document]:
        documents, types = as_documents(documents), TypeMap(self.model.entity_types, {})
        if bare := [at for at, document in enumerate(documents) if document.bare]:
            for at, tagged in zip(bare, self.tagger.extract([documents[at] for at in bare]), strict=True):
                entities = tuple(replace(e, type=ours) for e in tagged.entities if (ours := types[e.type]))
                documents[at] = replace(tagged, entities=entities)
        return list(self.model.extract(documents, *more, **options))


def load_model(folder: Path, device: str = "auto", plain: bool = False, ready: Path = READY) -> Model:
    """A model whose entity types are all among the `ready` tagger's gets that tagger."""
    kind = read_manifest(folder)["kind"]
    if kind == "entities":
        return LazyTagger(folder, device, plain)
    if kind == "bundle":
        return WithTagger(_load(folder / MODEL, device, plain), LazyTagger(folder / TAGGER, device, plain))
    model, tagger = _load(folder, device, plain), LazyTagger(ready / TAGGER)
    covered = set(map(TypeMap(model.entity_types, {}).match, tagger.entity_types))
    return WithTagger(model, tagger) if covered >= set(model.entity_types) else model
