"""The files that the index is built from."""

from typing import NamedTuple

from bioglean.corpora import sources


class File(NamedTuple):
    vocabulary: str
    #: Its place below a mirror's `vocabularies/`, where it may also be gzipped, with `.gz` added.
    name: str
    address: str
    #: Of the unpacked file, if it never changes.
    sha256: str | None = None


def _mesh(name: str, sha256: str) -> File:
    return File("MeSH", name, sources.MESH + name, sha256)


def _famplex(name: str, sha256: str) -> File:
    return File("FamPlex", f"famplex/{name}", sources.FAMPLEX + name, sha256)


def _genes(species: str) -> File:
    return File("NCBIGene", f"{species}.gene_info", f"{sources.NCBI_GENE}{species}.gene_info.gz")


HUMAN, MOUSE, RAT = 9606, 10090, 10116
FILES = {
    "descriptors": _mesh(
        "mesh_id_label_mappings.tsv", "23166134e2b9e68fbea7835e0c12324e24b8b1871119e7b178079eee5af039fa"
    ),
    "supplements": _mesh(
        "mesh_supp_id_label_mappings.tsv", "8f5d396c39fe2e14021672a8e0a7ea0d482cc62e7af241b5c3d201c18087ca28"
    ),
    "human": _genes("Homo_sapiens"),
    "mouse": _genes("Mus_musculus"),
    "rat": _genes("Rattus_norvegicus"),
    "families": _famplex("entities.csv", "78d55128ce023a2e9c7d06dcdac13171139b1d53c5552de956dbd9c0ba918c6e"),
    "family names": _famplex("grounding_map.csv", "a4585ea83411b017c64ba3989b346724a8161b426bc1f1a7ded65534b0cf5879"),
    "members": _famplex("relations.csv", "8ff814d1fd238b41f8d40eac0d5f868d46d54966f4c27a12351f8314adc07924"),
}
#: The species that have a table of genes, by their key in `FILES`.
TAXA = {"human": HUMAN, "mouse": MOUSE, "rat": RAT}
#: The versions that the checksums stand for.
PINNED = {"MeSH": "2024", "FamPlex": "e19b3a9"}
