"""Titles and headings in capitals, in which every word looks like the symbol of a gene."""

import re
from collections.abc import Sequence
from itertools import pairwise

_SMALL = "a an and are as at be but by for from in into is its new not of on or that the to use via with"
_SMALL += " acid anti beta cell does dose drug gene high like low mice non rat rats role type vivo"
_COMMON = frozenset(_SMALL.split())
_CAPITALS = re.compile(r"\b[A-Z]+\b")
#: A word that is not in capitals. A title in capitals may still have mTOR or p53.
_LOWER = re.compile(r"\b[A-Za-z]?[a-z]{2,}\b")
#: Two words side by side, which a list of symbols does not have.
_PHRASE = re.compile(r"[A-Z]{2}\s[A-Z]{2}")
#: Other words up to this length stay in capitals, as symbols. Chosen on ChemProt's development titles.
_SYMBOL = 4


def recased(text: str, breaks: Sequence[int]) -> str:
    """The text, with its sentences in capitals spelt as the rest of it has their words, or else as prose would."""
    sentences = [text[start:end] for start, end in pairwise([0, *breaks, len(text)])]
    if not (loud := {at for at, sentence in enumerate(sentences) if _in_capitals(sentence)}):
        return text
    rest = " ".join(sentence for at, sentence in enumerate(sentences) if at not in loud)
    spellings = {word.upper(): word for word in sorted(re.findall(r"\b[A-Za-z]+\b", rest))}  # lower case wins

    def spelling(match: re.Match[str]) -> str:
        word = match[0]
        return spellings.get(word) or (word.lower() if word.lower() in _COMMON or len(word) > _SYMBOL else word)

    return "".join(_CAPITALS.sub(spelling, each) if at in loud else each for at, each in enumerate(sentences))


def _in_capitals(sentence: str) -> bool:
    return not _LOWER.search(sentence) and len(_CAPITALS.findall(sentence)) > 2 and bool(_PHRASE.search(sentence))
