"""Names that say more than a vocabulary's, or less."""

import re

from bioglean.corpora.vocabularies.files import HUMAN
from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.corpora.vocabularies.spelling import keys, stem
from bioglean.corpora.vocabularies.tables import Kind

#: What is put around a symbol: hTERT's species, p-Akt's phosphate, MMPs' plural, a knockout's `-/-`, a microRNA's arm.
_AROUND = re.compile(
    r"^(?:r?[hmr]|hu|p-?|anti-|si|sh|s)(?=[A-Z]\w)|^(?:[Pp]hospho(?:-|rylated[ -])|hsa-|mmu-)"
    r"|(?<=[A-Z\d])s$| ?\(?[-+]/[-+]\)?$|-[35]p$"
)
_SALT = re.compile(
    r"(?<=[a-z]{6}) (?:(?:di)?hydro(?:chlor|brom)ide|HCl|sul(?:f|ph)ate|[mb]esylate|maleate|fumarate|(?:bi)?tartrate"
    r"|citrate|(?:di)?sodium|potassium|(?:mono)?hydrate)$"
)
#: MeSH names the acid, where papers name its anion.
_ANION = re.compile(r"(?<=[a-z]{3})ates?$")


def trimmed(text: str, type: str) -> str:
    if type == "CHEMICAL":
        return _SALT.sub("", text) if _SALT.search(text) else _ANION.sub("ic acid", text)
    return _AROUND.sub("", text)


def members(text: str, genes: Vocabulary) -> set[int]:
    """The genes that this name needs a number or letter to tell apart: `cyclooxygenase` is neither of its two."""

    def named(key: str, least: Kind) -> set[int]:
        values = (value // 8 for value in genes.tight[key] if value % 8 <= least)
        return {genes.group[at] for at in values if genes.taxon[at] == HUMAN and genes.major[at]}

    tight, found = keys(text, "GENE")[0], set[int]()
    for suffixes in ["ab"] if tight[-1:].isdigit() else ["ab", "1234"]:
        kinds = [each for suffix in suffixes if (each := named(stem(tight) + suffix, Kind.mesh))]
        if kinds[1:] and not set.intersection(*kinds):
            found.update(*kinds)
    return found - named(tight, Kind.description)
