"""Recognising the papers of the evaluation corpora: by id, and by wording where either side has no id."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

#: What is left of a sentence around its masked names: runs of normalised words, in order.
Quote = tuple[str, ...]

ANCHOR_WORDS = 4
QUOTE_WORDS = 40
_LONGEST_NAME = 100  # characters that one mask may stand for
_WORD = re.compile(r"\w+")
_MASK = re.compile(r"\w*@[A-Z]+\$\w*")  # with any piece of a word that the mask cut
_PMID = re.compile(r"(?:PMID[-: ]?)?0*(\d+)", re.IGNORECASE)
_PMC = re.compile(r"PMC-?(\d+)(?:[-.].*)?", re.IGNORECASE)
log = logging.getLogger(__name__)


def paper_id(name: str) -> str | None:
    """`PMID:1` for 1 or PMID-1, `PMC:1` for PMC1 or PMC-1-04-Results, and None for any other name."""
    if match := _PMID.fullmatch(name):
        return f"PMID:{match[1]}"
    if match := _PMC.fullmatch(name):
        return f"PMC:{match[1]}"
    return None


def normalise(text: str) -> list[str]:
    """The words of a text, without case and punctuation."""
    return _WORD.findall(text.lower())


class Exclusion:
    """Finds quotes in linear time: each is filed under one rare run of words, and checked only where that occurs."""

    def __init__(self, documents: Iterable[tuple[str, str]]) -> None:
        """`documents` are pairs of id and text."""
        self.ids: set[str] = set()
        quotes: set[Quote] = set()
        unmatchable = 0
        for name, text in documents:
            quote = _quote(text)
            if paper := paper_id(name):
                self.ids.add(paper)
            if any(_anchors(quote)):
                quotes.add(quote)
            elif not paper:
                unmatchable += 1
        counts = Counter(anchor for quote in quotes for anchor in _anchors(quote))
        self._quotes: dict[tuple[str, ...], list[Quote]] = {}
        for quote in quotes:
            rarest = min(_anchors(quote), key=lambda anchor: (counts[anchor], -sum(map(len, anchor))))
            self._quotes.setdefault(rarest, []).append(quote)
        log.info("excluding %d ids and %d quotes", len(self.ids), len(quotes))
        if unmatchable:
            log.info("%d evaluation documents have no id and too few words to be recognised", unmatchable)

    def is_quoted_in(self, words: Sequence[str]) -> bool:
        """Whether normalised `words` hold the wording of an evaluation document."""
        found = self._quotes.keys() & _runs(words)
        text = f" {' '.join(words)} " if found else ""
        return any(_holds(text, quote) for anchor in found for quote in self._quotes[anchor])


def _quote(text: str) -> Quote:
    """All of a masked sentence. Of other text, the middle of its longest line, since sources differ at the edges."""
    if _MASK.search(text):
        return tuple(" ".join(words) for stretch in _MASK.split(text) if (words := normalise(stretch)))
    words = normalise(max(re.split(r"[\n\t]", text), key=len))
    start = max(len(words) - QUOTE_WORDS, 0) // 2
    return (" ".join(words[start : start + QUOTE_WORDS]),)


def _anchors(quote: Quote) -> Iterator[tuple[str, ...]]:
    for stretch in quote:
        yield from _runs(stretch.split())


def _runs(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(ANCHOR_WORDS)), strict=False)


def _holds(text: str, quote: Quote) -> bool:
    if not all(f" {stretch} " in text for stretch in quote):
        return False
    gap = rf" (?:.{{1,{_LONGEST_NAME}}} )?"
    return re.search(f" {gap.join(quote)} ", text) is not None
