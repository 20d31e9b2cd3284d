"""Database ids: from the ways that corpora and PubTator write them to the Bioregistry's."""

import re

#: tmVar's description of a variant, as in `tmVar:c|SUB|G|135|C`. It stands where no database has an id.
DESCRIBED = "tmVar:"
_NO_ID = {"", "-", "-1", "none"}
#: What a bare number is an id of.
_NUMBERED = {"GENE": "NCBIGene", "SPECIES": "NCBITaxon"}
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), prefix)
    for pattern, prefix in (
        (r"(?:mesh:)?([CD]\d{6}(?:\d{3})?)", "MESH:"),
        (r"o?mim[:_](\d+)", "OMIM:"),
        (r"(?:ncbi ?gene|gene|geneid|entrez):(\d+)", "NCBIGene:"),
        (r"(?:ncbitaxon|taxon|tax|taxid|species):(\d+)", "NCBITaxon:"),
        (r"(?:dbsnp:)?rs(?:#:)?(\d+)", "dbSNP:rs"),
        (r"(?:cellosaurus:(?:cvcl_)?|cvcl[_:])(\w{4})", "cellosaurus:"),
    )
]
#: MeSH's supplementary concepts that have become descriptors since the corpora were annotated.
RETIRED = {
    "C040029": "D000077206",
    "C047426": "D000069470",
    "C065179": "D000069059",
    "C065180": "D000077340",
    "C069541": "D000069348",
    "C076029": "D000077152",
    "C094645": "D000068180",
    "C105934": "D000068579",
    "C413408": "D000069446",
    "C422923": "D000068718",
    "C476217": "D000069449",
}


def canonical(type: str, ref: str) -> str | None:
    """The id of a mention of this type, or None where `ref` says that it has none. An unknown spelling stays."""
    ref = ref.strip()
    if ref.lower().removeprefix("mesh:") in _NO_ID:
        return None
    if ref.isdecimal() and type in _NUMBERED:
        return f"{_NUMBERED[type]}:{ref}"
    for pattern, prefix in _SPELLINGS:
        if match := pattern.fullmatch(ref):
            return prefix + match[1].upper()
    return DESCRIBED + ref if type == "VARIANT" and not re.match(r"\w\w+:", ref) else ref


def current(ref: str) -> str:
    """The canonical id that has replaced this one, or else itself."""
    prefix, _, name = ref.partition(":")
    return f"MESH:{RETIRED[name]}" if prefix == "MESH" and name in RETIRED else ref
