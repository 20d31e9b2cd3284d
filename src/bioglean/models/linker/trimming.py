"""Names that say more than a vocabulary's, or less."""

import re
from collections.abc import Set
from itertools import islice

from bioglean.corpora.vocabularies.files import HUMAN
from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.corpora.vocabularies.spelling import stem
from bioglean.corpora.vocabularies.tables import Kind

#: What is put around a symbol: hTERT's species, p-Akt's phosphate, MMPs' plural, a knockout's `-/-`, a microRNA's arm.
_AROUND = re.compile(
    r"^(?:r?[hmr]|hu|p-?|anti-|si|sh|s)(?=[A-Z]\w)|^(?:[Pp]hospho(?:-|rylated[ -])|hsa-|mmu-)"
    r"|(?<=[A-Z\d])s$| ?\(?[-+]/[-+]\)?$|-[35]p$"
)
_SALTS = """hydrochloride dihydrochloride HCl hydrobromide sulfate sulphate mesylate besylate maleate fumarate tartrate
    bitartrate citrate succinate phosphate chloride bromide sodium disodium potassium calcium hydrate monohydrate"""
_SALT = re.compile(rf"(?<=[a-z]{{5}}[^l]) (?:{'|'.join(_SALTS.split())})$")
#: MeSH names the acid, where papers name its anion.
_ANION = re.compile(r"(?<=[a-z]{3})ates?$")
#: And neoplasms, where they say tumours.
_GROWTH = re.compile(r"\b(?:tumou?r|cancer)s?\b", re.IGNORECASE)
_COUNTLESS = 60


def variants(text: str, type: str) -> list[str]:
    """What else to look up, in turn, for a name that is unknown. MeSH has some drugs as a salt, and others bare."""
    if type == "DISEASE":
        return [_GROWTH.sub("neoplasms", _AROUND.sub("", text))]
    if type == "GENE":
        return [_AROUND.sub("", text)]
    salts = [f"{text} {salt}" for salt in _SALTS.split()] if re.fullmatch("[A-Za-z][a-z]{5,}(?<!yl)", text) else []
    return [_ANION.sub("ic acid", text), _SALT.sub("", text), *salts]


def genes_meant(tight: str, loose: str, genes: Vocabulary, seen: Set[int]) -> set[int] | None:
    """If the keys name a class, the only genes that it may still mean, given those that it has meant in training.

    `cyclooxygenase` needs a number to tell its two apart, `14-3-3` is FamPlex's, and `kinase` is in countless names.
    """

    def named(values: list[int], last: Kind) -> set[int]:
        found = (value // 8 for value in values if value % 8 <= last)
        return {genes.group[at] for at in found if genes.taxon[at] == HUMAN and genes.major[at]}

    values, members, single = genes.tight[tight], set[int](), stem(tight)
    lettered = [genes.tight[single + letter] for letter in "ab"]
    continued = not loose[-1:].isdigit() and any(genes.loose.trie.iterkeys(f"{loose} "))
    numbered = [genes.loose[f"{loose} {number}"] for number in range(1, 16)] if continued else []
    for each in (lettered, numbered):
        kinds = [kind for kind in (named(some, Kind.mesh) for some in each if some) if kind]
        if kinds[1:] and not set.intersection(*kinds):
            members.update(*kinds)
    families = [value % 8 for value in values if not genes.taxon[value // 8]]
    own = named(values, Kind.description) if members else set()
    if families:
        doubtful = len(tight) < 3 or Kind.preferred not in families
        return named(values, Kind.preferred) | (seen - (members - own) if doubtful else set())
    word = continued and len(loose) > 4 and loose.isalpha()
    if word and any(islice(genes.loose.trie.iterkeys(f"{loose} "), _COUNTLESS, None)):
        return named(values, Kind.preferred)
    if not members:
        return None
    eldest = named(values, Kind.designation) & members  # as angiotensin-converting enzyme was, before there were two
    return own | eldest | (seen - members)
