"""The everyday names of the organisms that papers study, which MeSH's table lacks or gives a relative's id."""

import re
from collections.abc import Mapping
from functools import lru_cache

from bioglean.corpora.vocabularies.files import HUMAN, MOUSE, RAT
from bioglean.corpora.vocabularies.index import Vocabulary
from bioglean.corpora.vocabularies.spelling import keys

#: By NCBI Taxonomy id: the preferred name, and what else names it.
ORGANISMS = {
    HUMAN: (
        "Homo sapiens",
        "humans?|patients?|inpatients?|outpatients?|m[ae]n|wom[ae]n|child(?:ren)?|people|persons?|boys?|girls?"
        "|infants?|participants?|volunteers?",
    ),
    MOUSE: ("Mus musculus", "mouse|mice|murine"),
    RAT: ("Rattus norvegicus", "rats?"),
    10141: ("Cavia porcellus", "guinea[ -]pigs?"),
    10029: ("Cricetulus griseus", "chinese hamsters?"),
    9986: ("Oryctolagus cuniculus", "rabbits?"),
    9823: ("Sus scrofa", "pigs?|piglets?|porcine|swine"),
    9913: ("Bos taurus", "cattle|cows?|bovine|cal(?:f|ves)"),
    9940: ("Ovis aries", "sheep|ovine|lambs?|ewes?"),
    9925: ("Capra hircus", "goats?|caprine"),
    9796: ("Equus caballus", "horses?|equine"),
    9615: ("Canis lupus familiaris", "dogs?|canine"),
    9685: ("Felis catus", "c(?-i:(?<=c)ats?|ats)|feline"),
    9544: ("Macaca mulatta", "rhesus (?:monkey|macaque)s?"),
    9031: ("Gallus gallus", "chickens?|chicks?"),
    8355: ("Xenopus laevis", "xenopus"),
    7955: ("Danio rerio", "zebra ?fish"),
    7227: ("Drosophila melanogaster", "drosophila|fruit fl(?:y|ies)"),
    6239: ("Caenorhabditis elegans", ""),
    4896: ("Schizosaccharomyces pombe", "fission yeast"),
    4932: ("Saccharomyces cerevisiae", "yeast|budding yeast|baker's yeast"),
    3702: ("Arabidopsis thaliana", "arabidopsis"),
    4530: ("Oryza sativa", "rice"),
    4577: ("Zea mays", "maize"),
    4565: ("Triticum aestivum", "wheat"),
    4081: ("Solanum lycopersicum", "tomato(?:es)?"),
    3847: ("Glycine max", "soybeans?"),
    562: ("Escherichia coli", ""),
}


def _pattern(name: str, others: str) -> str:
    genus, species, *_ = name.split()
    return "|".join(filter(None, [rf"{genus[0]}(?:{genus[1:]}|\.)? {species}(?: familiaris)?", others]))


#: Each alternative opens with one letter, by which a search passes over it at once.
NAMES = {taxon: _pattern(*names) for taxon, names in ORGANISMS.items()}
ORGANISM = re.compile(
    r"\b(?:" + "|".join(f"(?P<t{taxon}>{names})" for taxon, names in NAMES.items()) + r")\b", re.IGNORECASE
)

#: A sex, an age or a strain, before the species.
_WHICH = re.compile(
    r"^(?:(?:(?:fe)?male|adult|nude|transgenic|knock-?out|wistar|sprague.dawley|balb/c|c57\S+) )+", re.I
)


def taxon_of(match: re.Match[str]) -> int:
    return int(str(match.lastgroup)[1:])


class Namer:
    def __init__(self, vocabulary: Vocabulary, learnt: Mapping[str, int]) -> None:
        """`learnt` is from training, by the tight key."""
        self.vocabulary, self.learnt, self.taxon = vocabulary, learnt, lru_cache(1 << 10)(self._taxon)

    def _taxon(self, name: str) -> int:
        """The NCBI Taxonomy id of a species that is named exactly, or else 0."""
        if match := ORGANISM.fullmatch(_WHICH.sub("", name)):
            return taxon_of(match)
        tight, loose = keys(name, "SPECIES")
        concepts = {value // 8 for value in self.vocabulary.tight[tight] or self.vocabulary.loose[loose]}
        if len(concepts) == 1:
            return int(self.vocabulary.id(concepts.pop()).partition(":")[2])
        return self.learnt.get(tight, 0)
