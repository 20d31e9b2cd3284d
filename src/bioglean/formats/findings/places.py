"""Where a finding stands in its document: its sentences, its part, and a description that needs no offsets."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from operator import itemgetter

from bioglean.document import Document, Part, Span
from bioglean.text.sentences import sentence_spans

#: Of evidence that is longer than this, only so many characters on each side of a mention or trigger are quoted.
LONGEST, CONTEXT = 2000, 200
#: What differs between exports of one paper. MEDLINE has H(2)O where PubMed's XML has H2O.
_UNCOUNTED = re.compile(r"[\s()]")
_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u2018\u2019\u2032\u201c\u201d", "------'''\"\"")
_TYPESET = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_PARTS, _START, _END = frozenset(Part), itemgetter(0), itemgetter(1)


class Places:
    """Finds evidence in a time that does not grow with the text."""

    def __init__(self, document: Document) -> None:
        self._text = document.text
        self.sentences = sentence_spans(document)
        spans = [(start, end, document.text[start:end]) for start, end in self.sentences]
        self._starts = [start for start, _, _ in spans]
        #: Each sentence less the white space around it.
        self._bare = [(end - len(text.lstrip()), start + len(text.rstrip())) for start, end, text in spans]
        # Before sections had parts, a title's and an abstract's were their types.
        parts = ((s.start, s.end, s.part or (s.type if s.type in _PARTS else None)) for s in document.sections)
        self._parts = sorted((start, end, part) for start, end, part in parts if part and start < end)
        self._uncounted: dict[int, list[int]] = {}
        self._described: dict[Span, str] = {}

    def locate(self, spans: Sequence[Span]) -> tuple[Span, tuple[Span, ...], str | None]:
        """The sentences that the spans touch, the excerpts to quote, and the part."""
        start, end = min(spans)[0], max(map(_END, spans))
        first = min(self._bare[bisect_right(self._starts, start) - 1][0], start)
        last = max(self._bare[bisect_left(self._starts, end) - 1][1], end)
        return (first, last), excerpts((first, last), spans), self.part(start)

    def part(self, at: int) -> str | None:
        section = bisect_right(self._parts, at, key=_START) - 1
        return self._parts[section][2] if section >= 0 and at < self._parts[section][1] else None

    def describe(self, span: Span) -> str:
        """Its sentence, how far into that it is, and its words. Neither typesetting nor other sentences count."""
        if span not in self._described:
            self._described[span] = self._describe(*span)
        return self._described[span]

    def _describe(self, start: int, end: int) -> str:
        sentence = bisect_right(self._starts, start) - 1
        first, last = self._starts[sentence], self._bare[sentence][1]
        if sentence not in self._uncounted:
            self._uncounted[sentence] = [each.start() for each in _UNCOUNTED.finditer(self._text, first, last)]
        before = start - first - bisect_left(self._uncounted[sentence], start)
        return f"{self._names[sentence]} {before} {_counted(self._text[start:end])}"

    @cached_property
    def _names(self) -> list[str]:
        """For each sentence, a digest of its words, and how many with the same words have come by then."""
        seen: Counter[str] = Counter()
        names = []
        for start, end in self._bare:
            seen[words := digest(_counted(self._text[start:end]))] += 1
            names.append(f"{words} {seen[words]}")
        return names


def _counted(text: str) -> str:
    """Less all that is `_UNCOUNTED`, and with plain dashes and quotes."""
    text = "".join(text.split()).replace("(", "").replace(")", "")
    return text.translate(_PLAIN) if not text.isascii() and _TYPESET.search(text) else text


def digest(*values: str) -> str:
    """A letter comes first, so that a spreadsheet never takes it for a number."""
    return "f" + blake2b("\n".join(values).encode(errors="surrogatepass"), digest_size=8).hexdigest()


def excerpts(whole: Span, terms: Sequence[Span]) -> tuple[Span, ...]:
    """All of it; or, if it is over `LONGEST`, what is around the terms, or else how it starts."""
    first, last = whole
    if last - first <= LONGEST:
        return (whole,)
    around = terms or [(first, first)]
    return merged([(max(start - CONTEXT, first), min(end + CONTEXT, last)) for start, end in around])


def merged(spans: Sequence[Span]) -> tuple[Span, ...]:
    """In text order, with those that touch as one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        before = joined.pop() if joined and start <= joined[-1][1] else (start, end)
        joined.append((before[0], max(before[1], end)))
    return tuple(joined)
