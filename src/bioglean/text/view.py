"""The text as models see it, free of what typesetting and markup did to it, with a map back to the untouched text."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bioglean.document import Span
from bioglean.text.citations import CONTEXT, NUMBERS, bracket_cites, raised_cites
from bioglean.text.hyphens import Hyphens

_OPEN, _CLOSE = "(?:<|&lt;)", "(?:>|&gt;)"
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]{0,300}"|'[^'<>]{0,300}'|[\w#-]+)){0,9}\s?/?"""
_INLINE = "a|b|bold|em|font|i|inf|ital|italic|italics|named-content|sc|scp|small|span|strong|sub|sup|tt|u|underline"
_BLOCK = "abstract|br|div|h[1-6]|li|list|list-item|ol|p|sec|title|ul"
_MATHML = "math|m(?:frac|i|multiscripts|n|o|over|prescripts|row|space|sqrt|style|sub|subsup|sup|text|under)|none"
_RAISED = "[¹²³⁴-⁹][⁰¹²³⁴-⁹]*+"
_PIECES = {
    "bracket": rf"(?<![\s-]) ?\[(?P<cited>{NUMBERS})\](?:[,–-]? ?\[{NUMBERS}\]){{0,40}}(?=[\s.,;:)/—]|\Z)",
    "raised": rf"{_RAISED}(?:[,˒⁻–]{_RAISED})*+|"
    rf"{_OPEN}(?i:sup){_CLOSE}(?P<number>\[?{NUMBERS}\]?){_OPEN}/(?i:sup){_CLOSE}",
    # As a PDF's text has it: "liver.4,5 It".
    "flat": r"(?:(?<=[a-z]{4}\.)|(?<=[A-Z]{3}\.)|(?<=\w\)\.))[1-9]\d{0,2}(?:[,–-]\d{1,3}){0,40}(?=\s+[A-Z][a-z])",
    "block": rf"{_OPEN}/?(?:jats:)?(?i:{_BLOCK}){_ATTRIBUTES}{_CLOSE}|\u2029",
    "hidden": (
        rf"{_OPEN}/?(?:jats:)?(?i:{_INLINE}){_ATTRIBUTES}{_CLOSE}"
        rf"|</(?:mml:)?math>|</?(?:mml:)?(?:{_MATHML}){_ATTRIBUTES}>\s*"
        r"|\xad(?:[ \t]*(?:\r\n?|\n)[ \t]*)?|[\u200b-\u200f\u2060\ufeff]"
    ),
    "reference": r"&#?\w{2,10};",
    "wrapped": r"(?<=\w)[-‐][ \t]*(?:\r\n?|\n)[ \t]*(?=\w)",
    "line": r"\r(?!\n)|[\x85\u2028]",
    "hyphen": "[‐‑]",
    "letter": "[ﬀ-ﬆ₀-₉！-～]",
}
#: The look-ahead lets the search pass quickly over ordinary characters.
_PIECE = re.compile(
    r"(?=[^ -~]|[<&\[1-9-]| \[)(?:" + "|".join(f"(?P<{name}>{piece})" for name, piece in _PIECES.items()) + ")"
)
_TAG = re.compile(r"</?[a-z]{1,6}>")
_HIDDEN = re.compile(_PIECES["hidden"])


class _Edit(NamedTuple):
    start: int
    end: int
    new: str


class View:
    def __init__(self, source: str, kept: Sequence[Span] = ()) -> None:
        """Nothing that overlaps a stretch in `kept` is changed."""
        self._source, pieces, done, length = source, [], 0, 0
        # Where each edit starts and ends, in the untouched text and in the view.
        self._starts, self._ends, self._seen_starts, self._seen_ends = [0], [0], [0], [0]
        for start, end, new in _edits(source):
            if not any(start < last and first < end for first, last in kept):
                pieces += [source[done:start], new]
                self._starts.append(start)
                self._ends.append(end)
                self._seen_starts.append(length := length + start - done)
                self._seen_ends.append(length := length + len(new))
                done = end
        self.changed = bool(pieces)
        self.text = "".join([*pieces, source[done:]])

    def seen(self, offset: int) -> int:
        """Where an offset into the untouched text falls in the view."""
        edit = bisect_left(self._starts, offset, 1) - 1
        past = offset - self._ends[edit]
        return self._seen_ends[edit] + (past if past > 0 else 0)

    def sources(self, spans: tuple[Span, ...]) -> tuple[Span, ...]:
        """The `source` of each of some stretches that are in order. With no edit among them, they all move alike."""
        edit = bisect_right(self._seen_starts, spans[-1][1]) - 1
        if self._seen_ends[edit] > spans[0][0]:
            return tuple([self.source(start, end) for start, end in spans])
        shift = self._ends[edit] - self._seen_ends[edit]
        return tuple([(start + shift, end + shift) for start, end in spans]) if shift else spans

    def source(self, start: int, end: int) -> Span:
        """The stretch of the untouched text that a stretch of the view stands for. It cuts no pair of tags."""
        edit = bisect_right(self._seen_starts, start) - 1
        past = start - self._seen_ends[edit]
        first = self._starts[edit] if past < 0 else self._ends[edit] + past
        edit = max(bisect_left(self._seen_starts, end) - 1, 0)
        last = self._ends[edit] + max(end - self._seen_ends[edit], 0)
        if last - first > end - start and (tags := _TAG.findall(self._source, first, last)):
            opening, closing = tags[0].replace("/", ""), tags[-1].replace("<", "</")
            first -= len(opening) * ("/" in tags[0] and self._source.endswith(opening, 0, first))
            last += len(closing) * self._source.startswith(closing, last)
        return first, last


def plain(text: str) -> str:
    """A stretch of text, such as a mention, as models see it."""
    return View(text).text if _PIECE.search(text) else text


def _edits(text: str) -> Iterator[_Edit]:
    hyphens = Hyphens(text)
    for match in _PIECE.finditer(text):
        old = new = match[0]
        match match.lastgroup:
            case "flat" | "hidden":
                new = ""
            case "bracket" if bracket_cites(_before(text, match.start() + old.index("[")), match["cited"]):
                new = ""
            case "raised" if _cites(match):
                new = ""
            case "raised" if match["number"]:
                yield _Edit(match.start(), match.start("number"), "")
                yield _Edit(match.end("number"), match.end(), "")
            case "block":
                new = "\n\n"
            case "line":
                new = "\n"
            case "hyphen":
                new = "-"
            case "letter":
                new = unicodedata.normalize("NFKC", old)
            case "reference" if len(character := html.unescape(old)) == 1:
                new = plain(character)
            case "wrapped":
                new = hyphens.between(*match.span())
        if new != old:
            yield _Edit(*match.span(), new)


def _cites(raised: re.Match[str]) -> bool:
    text, start, end = raised.string, *raised.span()
    after = _HIDDEN.sub("", text[end : end + CONTEXT])
    number = raised["number"] or unicodedata.normalize("NFKC", raised[0])
    return number.startswith("[") or (not after[:1].isalnum() and raised_cites(_before(text, start), number, after))


def _before(text: str, at: int) -> str:
    bare = html.unescape(_HIDDEN.sub("", text[max(at - 2 * CONTEXT, 0) : at]))
    return unicodedata.normalize("NFKC", bare)[-CONTEXT:]
