"""Every name as the tables spell it, by its kind. The tagger's teachers read these."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from bioglean.corpora.vocabularies.index import tables_of
from bioglean.corpora.vocabularies.tables import Kind, Tables

_CLASS, _SUPPLEMENT = "GENE class", "CHEMICAL supplementary"
#: A descriptor has the first kind in whose branches of MeSH it stands. The first are those of proteins.
_BRANCHES = {
    _CLASS: ("D08.244", "D08.622", "D08.811", "D12.644.276", "D12.644.360", "D12.776"),
    "CHEMICAL": ("D",),
    "DISEASE": ("C", "F03"),
    "SPECIES": ("B",),
    "OTHER": ("",),
}


def names_by_kind(folder: Path) -> dict[str, list[str]]:
    """From the folder of an index. A kind is a type, or a type and a remark. There are at most eight."""
    names: dict[str, list[str]] = defaultdict(list)
    for kind, name in sorted(set(_names(tables_of(folder)))):
        names[kind] += [name] * bool(name)
    return dict(names)


def _names(tables: Tables) -> Iterator[tuple[str, str]]:
    kinds = {}
    for id, name, synonyms, trees, *_ in tables.rows("descriptors", 5):
        places = trees.split("|")
        kinds[id] = next(kind for kind, starts in _BRANCHES.items() if any(each.startswith(starts) for each in places))
        yield from ((kinds[id], each) for each in [name, *synonyms.split("|")])
    for _, name, synonyms, headings, *_ in tables.rows("supplements", 4):
        above = {kinds.get(heading) for heading in headings.split(",")}
        if _CLASS not in above and above & {"CHEMICAL", "DISEASE"}:
            kind = _SUPPLEMENT if "CHEMICAL" in above else "DISEASE"
            yield from ((kind, each) for each in [name, *synonyms.split("|")])
    for gene in tables.concepts("GENE"):
        if gene.major or gene.name.upper().startswith(("MIR", "MT-")):
            for name, role in [(gene.name, Kind.preferred), *gene.others]:
                yield _CLASS if not gene.taxon else "GENE" if role <= Kind.synonym else "GENE described", name
