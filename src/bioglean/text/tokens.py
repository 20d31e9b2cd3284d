"""Tokens: runs of letters and digits, and single marks."""

import re
from bisect import bisect_left
from collections.abc import Set

from bioglean.document import Span

_TOKEN = re.compile(r"\w+|\S")


def words(text: str) -> list[str]:
    """The tokens of a text that has no mentions."""
    return _TOKEN.findall(text)


def token_spans(text: str) -> list[Span]:
    return [match.span() for match in _TOKEN.finditer(text)]


def cut(tokens: list[Span], cuts: Set[int]) -> list[Span]:
    """The tokens, split also at these offsets."""
    parts: list[Span] = []
    done = 0
    for at in sorted(cuts):
        before = bisect_left(tokens, (at, 0), done)
        parts += tokens[done:before]
        done = before
        if parts and at < parts[-1][1]:
            start, end = parts.pop()
            parts += [(start, at), (at, end)]
    return parts + tokens[done:]
