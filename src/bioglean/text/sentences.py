"""Sentences that never end inside a mention, made of tokens that never straddle a mention's edge."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from bioglean.document import SENTENCE, Document, Entity, Span
from bioglean.text.tokens import token_spans

_STOP = re.compile(r"[.!?][\"'”’)\]]{0,3}\s+(?=\S)")
_CLOSED_UP = re.compile(r"(?<=[a-z]{4})\.(?=[A-Z][a-z]+ [A-Za-z])")  # "in adults.The dose"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LINE = re.compile(r"[^\n]+")
_WRAP = 120  # no line of a hard-wrapped paragraph is longer
_ABBREVIATION = re.compile(
    r"(?<![\w/-])(?:(?:[A-Za-z]\.){1,4}[A-Za-z]"
    r"|al|[Aa]pprox|ca|[Cc]f|[Ee]qs?|[Ee]xpt|(?i:figs?|refs?|suppl)|[Mm]ol|[Nn]os?|resp|s?spp?|subsp|var|viz|[Vv]ol|vs|wt"
    r"|Dr|Inc|Ltd|Prof|St|Acad|Am|Biochem|Biol|Chem|Exp|J|Med|Natl|Pharmacol|Proc|Sci|Ther)\Z"
)
_PLAIN_WORD = re.compile(r"[a-z]{5}")
_CAPITALISED = re.compile(r"[\"'“‘(\[]?(?:[A-Z0-9]|[a-zα-ω]{1,5}-?[A-Z0-9])")  # "The", "(A)", "p53", "mRNA", "c-Jun"
_OPENER = re.compile(r"(?:The|This|These|We|Our|In|It|However|Moreover|Furthermore|Thus)[ ,]")


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: tuple[Span, ...]
    words: tuple[str, ...]
    #: The given entities, in text order.
    entities: tuple[Entity, ...]

    @property
    def start(self) -> int:
        return self.tokens[0][0]

    @property
    def end(self) -> int:
        return self.tokens[-1][1]

    def cover(self, start: int, end: int) -> Span:
        """The tokens that overlap a stretch of the text, as the first one's index and the index after the last."""
        first = bisect_right(self.tokens, start, key=lambda token: token[1])
        return first, bisect_left(self.tokens, end, key=lambda token: token[0])


def split_sentences(document: Document) -> list[Sentence]:
    """Split a document. Only given entities shape the result, so it is the same with and without the answer."""
    text = document.text
    entities = sorted((e for e in document.entities if e.given), key=lambda e: (e.start, e.end, e.type, e.id))
    starts = [entity.start for entity in entities]
    cuts = sorted({at for e in entities for span in e.fragments or [(e.start, e.end)] for at in span})
    sentences = []
    for start, end in pairwise([0, *_breaks(document, entities), len(text)]):
        if tokens := token_spans(text, start, end, cuts):
            inside = entities[bisect_left(starts, start) : bisect_left(starts, end)]
            sentences.append(Sentence(tuple(tokens), tuple(text[a:b] for a, b in tokens), tuple(inside)))
    return sentences


def _breaks(document: Document, entities: list[Entity]) -> list[int]:
    """The offsets at which a new sentence starts."""
    text = document.text
    breaks = {match.end() for match in _STOP.finditer(text) if _ends_sentence(text, match)}
    breaks |= {match.end() for pattern in (_CLOSED_UP, _BLANK_LINE) for match in pattern.finditer(text)}
    breaks |= {line.start() for above, line in pairwise(_LINE.finditer(text)) if _starts_paragraph(above[0], line[0])}
    breaks |= {at for section in document.sections for at in (section.start, section.end)}
    whole = [(e.start, e.end) for e in entities] + [(s.start, s.end) for s in document.sections if s.type == SENTENCE]
    whole.sort(reverse=True)
    kept, reach = [], 0
    for at in sorted(breaks):
        while whole and whole[-1][0] < at:
            reach = max(reach, whole.pop()[1])
        if reach <= at:
            kept.append(at)
    return kept


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if text[stop.start()] == "." and stop.group()[1].isspace():
        if _ABBREVIATION.search(text, max(stop.start() - 12, 0), stop.start()):
            return bool(_OPENER.match(text, stop.end()))
        if _PLAIN_WORD.fullmatch(text, max(stop.start() - 5, 0), stop.start()):
            return True  # whatever follows: "beta-Actin", "c-fos", "(-)-Pindolol"
    return _capitalised(text, stop.end())


def _starts_paragraph(above: str, line: str) -> bool:
    """Whether a single line break is the author's, as after a heading, and not that of hard wrapping."""
    return max(len(above), len(line)) > _WRAP and _capitalised(line, 0)


def _capitalised(text: str, at: int) -> bool:
    return text[at].isupper() or bool(_CAPITALISED.match(text, at))
