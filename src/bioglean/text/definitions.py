"""Where a text defines an abbreviation, after Schwartz and Hearst (2003). Whole initials count for more."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from bioglean.document import Span

#: How many characters a long form may have.
_REACH = 160
#: A pattern that opens with its bracket, and only then looks behind, is found much sooner.
_BRACKET = re.compile(r"[(\[](?<=\s.) ?((?:[^()\[\]]|\([^()\[\]]{1,8}\)){1,100}?) ?(?:[)\]]|[;,:] )")
_GLUED = re.compile(r"\((?<=[a-z]{4}\()([A-Z][\w-]{1,9})\)")
_SHORT = re.compile(r"(?=.{0,14}\Z)(?=.*[^\W\d_])\w[\w/.'+(),&-]*(?: [\w()+-]+)?")
_NOT_SHORT = re.compile(r"[a-z]{5,}|.* [a-z]{4,}|[a-z]\.?|(?:[a-z]\.){2,}|[IVX]+|(?:Fig|Table|and|or|in|see|[np])\b.*")
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_SMALL = frozenset(["a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"])
_VERBS = frozenset(["is", "are", "was", "were", "has", "have", "had", "we", "that", "which", "than"])


def definitions(text: str, breaks: Sequence[int] = ()) -> dict[str, Span]:
    """Each short form, and the span of its first long form, which crosses none of the sorted `breaks`."""
    found: dict[str, Span] = {}
    for short, span in sorted(_pairs(text, [0, *breaks]), key=lambda pair: pair[1]):
        found.setdefault(short, span)
    return found


def _pairs(text: str, breaks: Sequence[int]) -> Iterator[tuple[str, Span]]:
    for match in [*_BRACKET.finditer(text), *_GLUED.finditer(text)]:
        start = max(breaks[bisect_right(breaks, match.start()) - 1], match.start() - _REACH)
        before, inside = text[start : match.start()].rstrip(), match[1]
        if _is_short(inside) and (at := _long_start(inside, before)) is not None:
            yield inside, (start + at, start + len(before))
        elif _is_short(word := before.rpartition(" ")[2]) and word[1:] != word[1:].lower():
            at = _long_start(word, inside)
            if at == 0:
                yield word, match.span(1)


def _is_short(words: str) -> bool:
    return bool(_SHORT.fullmatch(words)) and not _NOT_SHORT.fullmatch(words) and words.count("(") == words.count(")")


@cache
def _latin(character: str) -> str:
    """`α` stands for `alpha`, so it counts as `a`."""
    name = unicodedata.name(character, "")
    return name.split()[-1][0].lower() if name.startswith("GREEK") else character


def _letters(text: str) -> str:
    letters = "".join(filter(str.isalnum, text.lower()))
    return letters if letters.isascii() else "".join(map(_latin, letters))


def _long_start(short: str, before: str) -> int | None:
    """Where the long form starts, if `before` ends in one: at the word from which the most initials fit."""
    wanted = _letters(re.sub(r"(?<=[A-Z\d])s$", "", short))
    letters = "".join(filter(str.isalpha, wanted))
    best, most, initials, words, depth, last = None, 0.0, "", 0, 0, len(before)
    for piece in reversed(list(_PIECE.finditer(before))):
        gap, word, last = before[piece.end() : last], piece[0], piece.start()
        depth += gap.count(")") + gap.count("]") - gap.count("(") - gap.count("[")
        words += " " in gap
        if depth < 0 or ";" in gap or word in _VERBS or words >= min(len(wanted) + 5, 2 * len(wanted)):
            break
        first = _letters(word)[:1]
        if word.lower() in _SMALL and not word.isupper():
            initials = first * (first in wanted) + initials
            continue
        initials = first + initials
        opens = letters and first in (wanted[0], letters[0]) and follows(letters, _letters(before[last:]))
        shuffled = len(wanted) > 2 and first.isalpha() and sorted(wanted) == sorted(initials[word.lower() == "type" :])
        if not (opens or shuffled):  # the second as in "type 2 diabetes mellitus (DM2)"
            continue
        start = before.rfind(" ", 0, last) + 1
        lead = before[start:last]
        if re.search(r"[^\W\d_]{3}|/", lead) or lead in ("(", '"', "'", "“"):
            start = last  # "drug-induced liver injury" is cut at a hyphen, and "1,2-dimethylhydrazine" is not
        long = before[start:]
        if depth > long.count("(") + long.count("[") or len(long) <= len(short) + 1 or short in long.split():
            continue
        fit = 2.0 * _shared(wanted, initials) - 0.9 * len(initials) if opens else len(wanted)
        if fit > most:
            best, most = start, fit
    return best


def follows(letters: str, text: str) -> bool:
    """Whether the text has these letters in this order."""
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _shared(one: str, other: str) -> int:
    """The length of their longest common subsequence."""
    row = [0] * (len(other) + 1)
    for letter in one:
        above, row = row, [0]
        for at, each in enumerate(other):
            row.append(above[at] + 1 if letter == each else max(above[at + 1], row[at]))
    return row[-1]
