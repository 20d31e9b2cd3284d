"""The six common entity types, and what corpora and PubTator call them."""

import re
from functools import lru_cache

_NAMES = {
    "GENE": "Gene Genes GeneOrGeneProduct GeneProduct GeneProtein FamilyName Protein Proteins GENE-Y GENE-N "
    "Genes&MolecularSequences",
    "CHEMICAL": "Chemical Chemicals ChemicalEntity Chem Simple_chemical Drug Compound Chemicals&Drugs",
    "DISEASE": "Disease Diseases DiseaseOrPhenotypicFeature SpecificDisease DiseaseClass Modifier CompositeMention "
    "Disorder Diseases&Disorders",
    "SPECIES": "Species Organism OrganismTaxon",
    "VARIANT": "Variant Mutation SequenceVariant SNP DNAMutation ProteinMutation OtherMutation "
    "DNAAllele ProteinAllele AcidChange",
    "CELL_LINE": "CellLine Cell CellType",
}
COMMON_TYPES = tuple(_NAMES)


def bare(name: str) -> str:
    """A type's name, less its case and punctuation."""
    return re.sub(r"[\W_]", "", name.lower())


_TYPES = {bare(name): kind for kind, names in _NAMES.items() for name in names.split()}


@lru_cache(maxsize=1000)
def common_type(name: str) -> str:
    """The common type that a name stands for, or else the name."""
    return _TYPES.get(bare(name), name)
