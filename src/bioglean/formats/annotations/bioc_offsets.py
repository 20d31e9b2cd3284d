"""BioC leaves open what an offset counts. Most tools count characters, those in C++ bytes, and those in Java UTF-16."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from bioglean.document import Span
from bioglean.formats.source import LIMIT, TOO_LONG

#: A passage's or a sentence's stated offset, and its text.
Piece = tuple[int, str]
#: From a stated offset to a count of characters.
Place = Callable[[int], int]
#: Each encoding, the bytes of its unit, and the characters that take more than one.
_UNITS = (("utf-8", 1, re.compile(r"[^\0-\x7f]")), ("utf-16-le", 2, re.compile(r"[^\0-\uffff]")))


def laid_out(pieces: Sequence[Piece], mentions: Sequence[tuple[Span, str]]) -> tuple[str, Place]:
    """The text, under the way of counting by which the most mentions stand where they are said to."""

    def misplaced(layout: tuple[str, Place]) -> int:
        text, place = layout
        return sum(
            not text.startswith(words, place(a)) or place(b) - place(a) != len(words) for (a, b), words in mentions
        )

    layouts: list[tuple[str, Place]] = [(_text(pieces, int), int)]
    if not misplaced(layouts[0]):
        return layouts[0]
    for unit in _UNITS:
        with suppress(ValueError):  # counted so, the passages overlap
            layouts.append((_text(pieces, place := _counting(pieces, *unit)), place))
    return min(layouts, key=misplaced)


def _text(pieces: Iterable[Piece], place: Place) -> str:
    """Each piece lies at its offset, with spaces before it."""
    texts, end = [], 0
    for offset, content in pieces:
        if (at := place(offset)) < end:
            raise ValueError(f"the passage at {at} starts inside the one before it, which ends at {end}")
        if at + len(content) > LIMIT:
            raise ValueError(TOO_LONG)
        texts.append(" " * (at - end) + content)
        end = at + len(content)
    return "".join(texts)


def _counting(pieces: Iterable[Piece], encoding: str, size: int, wide: re.Pattern[str]) -> Place:
    ends, extras = array("q"), array("q", [0])
    for offset, content in pieces:
        if ends and offset < ends[-1]:
            raise ValueError("the passages overlap")
        before = extras[-1]
        for character in wide.finditer(content):
            extras.append(extras[-1] + len(character[0].encode(encoding)) // size - 1)
            ends.append(offset + character.end() + extras[-1] - before)
    return lambda offset: offset - extras[bisect_right(ends, offset)]
