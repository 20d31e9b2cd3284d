"""Whether a hyphen at a line's end is the typesetter's, as in `Done-pezil`, or the author's, as in `drug-induced`."""

import re
import unicodedata
from collections import Counter
from functools import cached_property

_GREEK = "alpha beta gamma delta kappa"
#: The words that most often stand before and after a hyphen in ChemProt's training abstracts, less common syllables.
_FIRST = (
    f"{_GREEK} anti non dose high wild down long protein cell concentration receptor double low voltage cross time "
)
_FIRST += "half short well drug acid self ligand factor blood placebo two"
_SECOND = f"{_GREEK} induced dependent dependently independent inflammatory like type mediated related based specific "
_SECOND += "treated term regulated regulation associated binding activated sensitive derived dose cell blind treatment "
_SECOND += (
    "resistant state selective controlled response linked life coupled protein free acting stimulated gated drug "
)
_SECOND += "releasing bound affinity containing converting rich site evoked deficient stimulating expressing terminal "
_SECOND += "fold receptor directed negative positive inducible inducing responsive targeted driven bearing kinase null"
FIRST, SECOND = frozenset(_FIRST.split()), frozenset(_SECOND.split())
#: As in "pre- and post-synaptic".
_SUSPENDED = frozenset(["and", "or", "to", "but", "nor", "versus", "vs"])
#: Words that only look like such compounds.
_WHOLE = {"antigen", "antigens", "antibody", "antibodies", "cellular", "genotype", "phenotype", "subtype", "parasite"}
_WORD, _LAST_WORD = re.compile(r"\w{1,40}"), re.compile(r"\w{1,40}\Z")


class Hyphens:
    def __init__(self, text: str) -> None:
        self._text = text

    def between(self, start: int, end: int) -> str:
        """What a hyphen and line break between two words stand for. The text's own spelling elsewhere counts most."""
        matches = _LAST_WORD.search(self._text, max(start - 40, 0), start), _WORD.match(self._text, end)
        first, second = (unicodedata.normalize("NFKC", match[0]) for match in matches if match)
        if (whole := (first + second).lower()) in self._words or whole in _WHOLE:
            return ""
        if second in _SUSPENDED:
            return "- "
        lower = first[1:] + second
        broken = lower.isascii() and lower.isalpha() and lower.islower() and min(len(first), len(second)) > 1
        compound = f"{first}-{second}".lower() in self._words or first.lower() in FIRST or second in SECOND
        # Both are words elsewhere in the text, and not only where the same word is broken again.
        apart = min(self._words[first.lower()], self._words[second.lower()]) > self._words[f"{first} {second}".lower()]
        return "" if broken and not compound and not apart else "-"

    @cached_property
    def _words(self) -> Counter[str]:
        """Each word, each pair of words with a hyphen between them, and with a space for a hyphen at a line's end."""
        text = unicodedata.normalize("NFKC", self._text).lower().replace("‐", "-")
        wrapped = map(" ".join, re.findall(r"\b(?=(\w+)-\s+(\w+))", text))
        return Counter([*re.findall(r"\w+", text), *re.findall(r"\b(?=(\w+-\w+))", text), *wrapped])
