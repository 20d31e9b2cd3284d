"""The six common entity types, and what corpora and PubTator call them."""

_NAMES = {
    "GENE": "Gene GeneOrGeneProduct FamilyName Protein",
    "CHEMICAL": "Chemical ChemicalEntity",
    "DISEASE": "Disease DiseaseOrPhenotypicFeature SpecificDisease DiseaseClass Modifier CompositeMention",
    "SPECIES": "Species OrganismTaxon",
    "VARIANT": "Variant SequenceVariant SNP DNAMutation ProteinMutation OtherMutation "
    "DNAAllele ProteinAllele AcidChange",
    "CELL_LINE": "Cell_Line CellLine",
}
COMMON_TYPES = tuple(_NAMES)
_TYPES = {name.lower(): kind for kind, names in _NAMES.items() for name in names.split()}


def common_type(name: str) -> str:
    """The common type that a name stands for, or else the name."""
    return _TYPES.get(name.lower(), name)
