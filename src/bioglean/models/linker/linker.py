"""The loaded linker."""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from bioglean.corpora.vocabularies.fetch import cached_index
from bioglean.corpora.vocabularies.index import TYPES, Index
from bioglean.corpora.vocabularies.own import OwnNames
from bioglean.document import SEVERAL, Document, Entity
from bioglean.errors import InputError
from bioglean.formats.entity_types import COMMON_TYPES
from bioglean.formats.ids import canonical, current
from bioglean.models.linker.candidates import KEPT, Finder
from bioglean.models.linker.choosing import Chooser
from bioglean.models.linker.memory import Memory
from bioglean.models.linker.notation import described
from bioglean.models.linker.organisms import ORGANISMS, Namer
from bioglean.models.linker.reading import RANKED, Reading, read_ahead
from bioglean.models.linker.terms import Term, said
from bioglean.models.linker.variants import rs_numbers
from bioglean.neural.manifest import WEIGHTS, read_manifest

NAMES = "names.json.gz"


class Linker:
    needs, gives = ("entities",), ("ids",)
    entity_types = COMMON_TYPES

    def __init__(
        self,
        memories: Mapping[str, Memory],
        taxa: Mapping[str, int],
        weights: Mapping[str, np.ndarray],
        thresholds: Mapping[str, float],
        vocabularies: Path | None = None,
        names: Sequence[Path] = (),
    ) -> None:
        self._memories, self._taxa, self._weights, self._thresholds = memories, taxa, weights, thresholds
        self._folder, self._own = vocabularies, OwnNames(names)
        self._finders: dict[str, Finder] = {}
        self._names = lru_cache(1 << 12)(self._names_of)

    @classmethod
    def load(
        cls,
        folder: Path,
        device: str = "cpu",
        plain: bool = False,
        vocabularies: Path | None = None,
        names: Sequence[Path] = (),
    ) -> Self:
        """`vocabularies` is a built index, in place of the user's cache. `names` are the user's own tables."""
        thresholds = read_manifest(folder)["thresholds"]
        try:
            weights = load_file(folder / WEIGHTS)
            memories = json.loads(gzip.decompress((folder / NAMES).read_bytes()))
        except (OSError, EOFError, ValueError, zlib.error, SafetensorError) as error:
            raise InputError(folder, f"cannot load the linker: {error}") from None
        return cls(
            {type: Memory(**memories[type]) for type in RANKED},
            memories["SPECIES"],
            weights,
            thresholds,
            vocabularies,
            names,
        )

    def prepare(self) -> None:
        """Open the vocabularies. At their first use, that downloads them."""
        if not self._finders:
            self.index = Index(Path(self._folder)) if self._folder else cached_index()
            self._namer = Namer(self.index["SPECIES"], self._taxa)
            self._finders = {type: Finder(type, self.index[type], self._memories[type]) for type in RANKED}

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        self.prepare()
        return [self._linked(reading) for batch in _batches(documents) for reading in self._read(batch)]

    def _read(self, documents: list[Document]) -> list[Reading]:
        readings = [Reading(document, self._finders, self._namer) for document in documents]
        read_ahead(readings, self._finders)
        return readings

    def _linked(self, reading: Reading) -> Document:
        document, entities = reading.source, list(reading.source.entities)
        for term, places in reading.terms.items():
            mentions = [entities[at] for at in places]
            for at, mention, refs in zip(places, mentions, self._refs(reading, term, mentions), strict=True):
                entities[at] = self._named(mention, mention.refs or refs)
        versions = self.index.versions | self._own.versions
        return replace(document, entities=tuple(entities), metadata=document.metadata | {"vocabularies": versions})

    def _refs(self, reading: Reading, term: Term, mentions: list[Entity]) -> list[tuple[str, ...]]:
        """The user's tables come first, then an id that was given to another mention of the term."""
        if all(mention.refs for mention in mentions):
            return [mention.refs for mention in mentions]
        if self._own.versions:
            names = [term.text] if self._is_redefined(term) else [term.text, term.short, said(mentions[0])]
            if own := next(filter(None, (self._own.ids(term.type, name) for name in names)), None):
                return [own] * len(mentions)
        found = self._found(reading, term, mentions)
        if not any(mention.refs for mention in mentions):
            return found
        given = {tuple(current(id) for ref in each.refs if (id := canonical(term.type, ref))) for each in mentions}
        if len(given := given - {()}) != 1:
            return found
        apart = (term.type == "GENE" and reading.setting.named(mention) for mention in mentions)  # as `mouse p53` is
        return [refs if of_a_species else min(given) for refs, of_a_species in zip(found, apart, strict=True)]

    def _is_redefined(self, term: Term) -> bool:
        """Whether the document gives a few letters a known meaning that is not their usual one."""
        if not (term.defined and len(term.short) < 5 and term.type in RANKED):
            return False
        long, short = (self._finders[term.type].find(text, False).answers for text in (term.text, term.short))
        return bool(long) and set(long).isdisjoint(short)

    def _found(self, reading: Reading, term: Term, mentions: list[Entity]) -> list[tuple[str, ...]]:
        if term.type == "VARIANT":
            numbers = rs_numbers(reading.document, mentions)
            return [own or described(said(mention)) for own, mention in zip(numbers, mentions, strict=True)]
        if term.type == "SPECIES":
            return [(f"NCBITaxon:{taxon}",) if (taxon := reading.namer.taxon(term.text)) else ()] * len(mentions)
        if term.type not in RANKED:
            return [()] * len(mentions)
        links = Chooser(reading, self.index[term.type], self._weights, self._own).links(term, mentions)
        return [link.ids if link.confidence >= self._thresholds[term.type] else () for link in links]

    def _named(self, mention: Entity, refs: tuple[str, ...]) -> Entity:
        if not refs:
            return mention
        return replace(mention, refs=refs, name=mention.name or self._names(mention.type, refs))

    def _names_of(self, type: str, refs: tuple[str, ...]) -> str | None:
        names = [self._name(type, ref) for ref in refs]
        return SEVERAL.join(name or ref for name, ref in zip(names, refs, strict=True)) if any(names) else None

    def _name(self, type: str, ref: str) -> str | None:
        if name := self._own.preferred.get(ref) or (self._own.firsts.get(ref) if ref.isdecimal() else None):
            return name  # a bare number in the user's table may be their own numbering
        id = current(canonical(type, ref) or "")
        prefix, _, local = id.partition(":")
        if prefix == "dbSNP":
            return local
        if prefix == "NCBITaxon" and local.isdecimal() and int(local) in ORGANISMS:
            return ORGANISMS[int(local)][0]
        for vocabulary in map(self.index.__getitem__, TYPES):
            if (concept := vocabulary.number(id)) is not None:
                return vocabulary.name(concept)
        return self._own.firsts.get(ref)


def _batches(documents: Sequence[Document]) -> Iterator[list[Document]]:
    """So few mentions each that the finders keep all their names."""
    batch, size = list[Document](), 0
    for document in documents:
        if batch and size + len(document.entities) > KEPT // 4:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(document.entities) + 1
    yield batch
