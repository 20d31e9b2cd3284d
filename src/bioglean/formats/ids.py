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
#: The corpora's supplementary concepts that MeSH 2024 no longer has, each with the descriptor that now bears its name.
_RETIRED = """
    C000873>D000077555 C005435>D000077553 C009250>D000077149 C010845>D000077410 C012052>D000077582 C019248>D000077268
    C022189>D000078305 C026098>D000077287 C030852>D000077235 C032302>D000077769 C034930>D000077489 C035133>D000078785
    C036006>D000078330 C037663>D000077212 C039726>D000077332 C040029>D000077206 C041359>D000077291 C043211>D000077261
    C043265>D000078142 C044650>D000077728 C045645>D000077407 C047047>D000077465 C047426>D000069470 C047781>D000077213
    C048833>D000077408 C049430>D000077590 C051890>D000077146 C052342>D000077236 C055162>D000077144 C056507>D000093542
    C059262>D000077404 C061870>D000077123 C063008>D009173 C064276>D000077402 C065179>D000069059 C065180>D000077340
    C065757>D000077239 C067311>D000077143 C067431>D000077289 C069541>D000069348 C071741>D000077208 C076029>D000077152
    C076946>D000077265 C081309>D000077405 C081489>D000068756 C084178>D000077333 C085143>D000077725 C086816>D000069468
    C090450>D000077384 C094645>D000068180 C096012>D000097629 C096918>D000068698 C098010>D000069349 C099041>D000068737
    C102006>D000077559 C105934>D000068579 C107135>D000068338 C108606>D000069438 C110904>D000069287 C118667>D000077764
    C400082>D000069286 C413408>D000069446 C418563>D000068698 C422649>D000077613 C422923>D000068718 C467567>D000077269
    C471405>D000077157 C473478>D000077210 C476217>D000069449 C476513>D000077554 C492458>D000069499 C531616>D000075363
    C535804>D000080362 C537630>D000080365 C562386>D000075222 C562388>D000082882 C562729>D000077277
"""
RETIRED = dict(pair.split(">") for pair in _RETIRED.split())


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
