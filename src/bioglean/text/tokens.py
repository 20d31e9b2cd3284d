"""Tokens: runs of letters and digits, and single marks."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import not_

from bioglean.document import Span

_TOKEN = re.compile(r"(\w+|\S)")
_IN_WORD = re.compile(r"(?<=\w)\w")
#: Offsets, words, and whether each follows the last with no space between.
Tokens = tuple[tuple[Span, ...], tuple[str, ...], tuple[bool, ...]]


def words(text: str) -> list[str]:
    """The tokens of a text that has no mentions."""
    return _TOKEN.findall(text)


def splitting(text: str, offsets: Iterable[int]) -> list[int]:
    """Those that would cut a token, in order."""
    return sorted({at for at in offsets if _IN_WORD.match(text, at)})


def tokens_of(text: str, edges: Sequence[int]) -> Tokens:
    """Those from the first of the edges to the last, split also at the others, which are each within a token."""
    pieces: list[str] = []  # white space and tokens by turns
    for start, end in pairwise(edges):
        pieces[-1:] = _TOKEN.split(text[start:end])
    offsets = list(accumulate(map(len, pieces), initial=edges[0]))
    spans = tuple(zip(offsets[1:-1:2], offsets[2::2], strict=True))
    return spans, tuple(pieces[1::2]), (False, *map(not_, pieces[2:-1:2]))
