"""From the vocabularies' own files to concepts and their names."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

from bioglean.corpora.vocabularies.files import HUMAN, TAXA
from bioglean.errors import InputError
from bioglean.formats.lines import read_lines

_PROTEIN = re.compile(r"(.+?)(?: protein)?, (human|mouse|rat)")
_OF_A_SPECIES = re.compile(r".* protein, [^,]+|.*, (?:human|mouse|rat)")
_ONE_SPECIES = re.compile(r"[A-Z][a-z]+ [a-z]+|.*virus\b.*|.*-\d")
_NO_GENES = ("biological-region", "unknown", "tRNA")


class Kind(IntEnum):
    """What a name is to its concept."""

    preferred = 0
    synonym = 1
    #: These are a gene's: its full name, its products' names, and what MeSH calls its protein.
    description = 2
    designation = 3
    mesh = 4


@dataclass(slots=True)
class Concept:
    id: str
    name: str
    others: list[tuple[str, Kind]] = field(default_factory=list)
    #: A gene's species, and the id that stands for it and its namesakes in the other species.
    taxon: int = 0
    group: str = ""
    #: Whether it is a MeSH descriptor, or a gene in the nucleus that codes for a protein.
    major: bool = True
    #: A family's genes.
    members: tuple[str, ...] = ()


class Tables:
    def __init__(self, paths: Mapping[str, Path]) -> None:
        self.paths, self.changed = paths, ""
        self._descriptors = list(self.rows("descriptors", 5))
        self._types = {row[0]: _types(row[3].split("|")) for row in self._descriptors}

    def concepts(self, type: str) -> Iterator[Concept]:
        if type == "GENE":
            return self._genes()
        return self._species() if type == "SPECIES" else self._mesh(type)

    def rows(self, key: str, width: int, separator: str = "\t") -> Iterator[list[str]]:
        path, number = self.paths[key], 0
        for number, line in read_lines(path):
            quoted = '"' in line and key not in TAXA
            row = next(csv.reader([line], delimiter=separator)) if quoted else line.split(separator)
            if len(row) < width or (width == 1 and "<" in line):
                raise InputError(path, f"not this vocabulary's table: it has {len(row)} fields, not {width}", number)
            yield row
        if not number:
            raise InputError(path, "this table of a vocabulary is empty")

    def _mesh(self, type: str) -> Iterator[Concept]:
        for id, name, synonyms, *_ in self._descriptors:
            if type in self._types[id]:
                yield Concept(f"MESH:{id}", name, _listed(synonyms, Kind.synonym))
        for id, name, synonyms, headings, *_ in self.rows("supplements", 4):
            if any(type in self._types.get(heading, ()) for heading in headings.split(",")):
                others = [] if _OF_A_SPECIES.fullmatch(name) else _listed(synonyms, Kind.synonym)
                yield Concept(f"MESH:{id}", name, others, major=False)

    def _species(self) -> Iterator[Concept]:
        """MeSH's table often gives a genus or family the id of one of its members, so only species are taken."""
        for _, name, synonyms, trees, taxa, *_ in self._descriptors:
            if trees.startswith("B") and taxa.isdecimal() and _ONE_SPECIES.fullmatch(name):
                genus, *rest = name.split()
                short = [(f"{genus[0]}. {rest[0]}", Kind.designation)] if len(rest) == 1 and "virus" not in name else []
                yield Concept(f"NCBITaxon:{taxa}", name, _listed(synonyms, Kind.synonym) + short)

    def _genes(self) -> Iterator[Concept]:
        proteins = self._proteins()
        symbols: dict[str, str] = {}
        descriptions: dict[str, str] = {}
        for species, taxon in TAXA.items():
            genes = list(self._gene_table(species))
            taken = {symbols.get(gene.name.upper()) for gene in genes}
            for gene in genes:
                symbol, description = gene.name.upper(), gene.others[0][0]
                gene.others += proteins.get((symbol, species), [])
                if symbol not in symbols and taxon != HUMAN:  # the mouse's Trp53 is also called Tp53
                    aliases = (symbols.get(name.upper()) for name, kind in gene.others if kind == Kind.synonym)
                    free = [id for id in (descriptions.get(description), *aliases) if id and id not in taken]
                    gene.group = free[0] if free and gene.major else ""
                    taken.add(gene.group)
                gene.group = symbols.setdefault(symbol, gene.group or gene.id)
                descriptions[description] = "" if description in descriptions and taxon == HUMAN else gene.group
            yield from genes
        yield from self._families(symbols)

    def _gene_table(self, species: str) -> Iterator[Concept]:
        found = False
        for row in self.rows(species, 15):
            taxon, id, symbol, _, synonyms, _, chromosome, _, description, kind, official, full, _, products = row[:14]
            if taxon == str(TAXA[species]) and kind not in _NO_GENES:
                found, self.changed = True, max(self.changed, row[14].strip("-"))
                name = symbol if official == "-" else official
                others = [
                    (description, Kind.description),
                    *_listed(f"{synonyms}|{symbol * (symbol != name)}", Kind.synonym),
                ]
                others += _listed(full, Kind.description) + _listed(products, Kind.designation)
                major = kind in ("protein-coding", "-") and chromosome != "MT"
                yield Concept(
                    f"NCBIGene:{id}",
                    name,
                    others * (major or name[:3] != "LOC") or others[:1],
                    TAXA[species],
                    major=major,
                )
        if not found:
            raise InputError(self.paths[species], f"it has no {species} genes")

    def _proteins(self) -> dict[tuple[str, str], list[tuple[str, Kind]]]:
        """The synonyms of MeSH's `PTGS2 protein, human`, and those of a descriptor that has no other human protein."""
        names: dict[tuple[str, str], list[tuple[str, Kind]]] = {}
        below = defaultdict(list)
        for _, name, synonyms, headings, *_ in self.rows("supplements", 4):
            if match := _PROTEIN.fullmatch(name):
                others = (_PROTEIN.fullmatch(synonym) for synonym in synonyms.split("|"))
                key = match[1].upper(), match[2]
                names[key] = [(other[1], Kind.mesh) for other in others if other]
                for heading in headings.split(",") * (match[2] == "human"):
                    below[heading].append(key)
        parents = {tree.rpartition(".")[0] for row in self._descriptors for tree in row[3].split("|")}
        for id, name, synonyms, trees, *_ in self._descriptors:
            if len(below[id]) == 1 and "CHEMICAL" in self._types[id] and parents.isdisjoint(trees.split("|")):
                names[below[id][0]] += _listed(f"{name}|{synonyms}", Kind.mesh)
        return names

    def _families(self, symbols: Mapping[str, str]) -> Iterator[Concept]:
        names, parts = defaultdict(list), defaultdict(list)
        for name, *ids in self.rows("family names", 3, ","):
            if "FPLX" in ids[::2]:
                names[ids[ids.index("FPLX") + 1]].append((name, Kind.synonym))
        for space, part, _, _, whole, *_ in self.rows("members", 5, ","):
            parts[whole].append((space, part))
        for family, *_ in self.rows("families", 1, ","):
            seen, waiting = set[tuple[str, str]](), list(parts[family])
            while waiting:
                if (below := waiting.pop()) not in seen:
                    seen.add(below)
                    waiting += parts[below[1]] if below[0] == "FPLX" else []
            members = sorted(
                {symbols[part.upper()] for space, part in seen if space == "HGNC" and part.upper() in symbols}
            )
            yield Concept(f"FPLX:{family}", family.replace("_", " "), names[family], members=tuple(members))


def _types(trees: list[str]) -> set[str]:
    starts = {"CHEMICAL": ("D",), "DISEASE": ("C", "F03")}
    return {type for type, start in starts.items() if any(tree.startswith(start) for tree in trees)}


def _listed(field: str, kind: Kind) -> list[tuple[str, Kind]]:
    return [(name, kind) for name in field.split("|") if name not in ("", "-")]
