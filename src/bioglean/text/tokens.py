"""Tokens: runs of letters and digits, and single marks."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from bioglean.document import Span

_TOKEN = re.compile(r"\w+|\S")


def words(text: str) -> list[str]:
    """The tokens of a text that has no mentions."""
    return _TOKEN.findall(text)


def token_spans(text: str, start: int, end: int, cuts: Sequence[int] = ()) -> list[Span]:
    """The tokens of `text[start:end]`, split also at the sorted offsets `cuts`."""
    spans: list[Span] = []
    for match in _TOKEN.finditer(text, start, end):
        inside = cuts[bisect_right(cuts, match.start()) : bisect_left(cuts, match.end())]
        spans.extend(pairwise([match.start(), *inside, match.end()]))
    return spans
