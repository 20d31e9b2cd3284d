"""Which species' gene a mention is: human, unless the document speaks of another."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log1p
from typing import NamedTuple

import numpy as np

from bioglean.corpora.vocabularies.files import HUMAN, MOUSE, RAT
from bioglean.document import Document, Entity, Span
from bioglean.models.linker.organisms import NAMES, ORGANISM, Namer, taxon_of
from bioglean.text.sentences import Analysis

#: Any species that has no table of genes.
OTHER = 1
TAXA = (HUMAN, MOUSE, RAT, OTHER)
FEATURES = (
    *("human", "mouse", "rat", "other", "cues", "share", "alone", "in the title", "first", "last", "plain cues"),
    *("in the sentence", "another in the sentence", "last before", "next after", "right before", "before a namesake"),
    *("beside namesakes", "capitals", "one capital", "share with one capital", "opening", "closing", "has a table"),
)
#: Strains and cell lines say whose cells are studied.
_CELLS = {
    HUMAN: r"[Mm]ammal(?:s|ian(?! target))|"
    r"HeLa|HEK-?293T?|MCF-?7|Hep ?G2|A549|HUVECs?|Jurkat|THP-1|SH-SY5Y|Caco-2|HCT-?116|MDA-MB|LNCaP|K562|HL-?60",
    MOUSE: r"C57BL?|BALB|Balb|NIH[ /-]?3T3|3T3|MC3T3|RAW ?264|MEFs?|C2C12|BV-?2|B16|[Kk]nock-?out animals",
    RAT: r"Wistar|Sprague|PC-?12|H9[Cc]2|INS-1",
}
_CELL = re.compile(r"\b(?:" + "|".join(f"(?P<t{taxon}>{names})" for taxon, names in _CELLS.items()) + r")(?![a-z])")
_OTHER_LINE = re.compile(
    r"CHO|COS|MDCK|BHK|Vero|Sf9|S2|LLC|4T1|CT26|MC38|N2[aA]|Neuro|HT22|L929|J774|MIN6|L6|C6|NRK|MLE"
)
#: A mouse that bears a human tumour only houses it, unless its own genes were altered.
_GRAFT = re.compile(r"[Xx]eno(?:graft|transplant)|\bPDX\b|\bnude m(?:ice|ouse)")
_OF_A_GRAFT = ("enograft", "enotransplant", "PDX", "nude")
_ALTERED = re.compile(r"knock-?out|transgenic|-/-|syngeneic")
#: An organism that is only a tool or a reagent's source.
_TOOL_BEFORE = re.compile(r"(?:expressed|produced|expression) in $|fetal $", re.IGNORECASE)
_TOOL_AFTER = re.compile(
    r"[ -](?:two|2|one|three)[ -]hybrid|[ -](?:serum|anti|polyclonal|monoclonal|oocyte|ovary|thymus|germ|reticulocyte)",
    re.IGNORECASE,
)
_TO_THE_GENE = re.compile(r"\)? ?(?:(?:homolog(?:ue)?|ortholog(?:ue)?|gene|protein|recombinant) )?")
#: An infection's host has genes too, so there a virus, germ or herb counts only right before a gene.
_VIRUS = re.compile(r"vir(?:us|al)|\b[A-Z]{2,5}s?\b")
_HOSTED = re.compile(r"infect|\bhost|immun[ei]|inflamm|macrophage|extract|microbio[mt]|cancer|tumou?r")
_OF_A_GUEST, _COLI = re.compile(r" (?:\w+ ){0,2}?\w*virus"), 562
_BINOMIAL = re.compile(r"[A-Z](?<!\w.)(?:[a-z]{3,}(?:us|um|a|[eia]s|er|o|x|on)|\.) [a-z]{3,}")
_GERM_NAMES = "[Bb]acteri(?:a|al|um|ophage)|[Aa]rchaeal?"
_GERMS = re.compile(rf"\b(?:{_GERM_NAMES})\b")
#: Where any of these names may start. One pass over the text in small letters is far quicker than their own three.
_START = re.compile(f"[^a-z](?={'|'.join([*NAMES.values(), *_CELLS.values(), _GERM_NAMES]).lower()})".encode())


class Cue(NamedTuple):
    start: int
    end: int
    taxon: int
    #: A name of the species, and not of its people, strains or cells.
    plain: bool = True
    #: Whether it bears on more than the gene that follows it.
    wide: bool = True


class Setting:
    """What a document says of species. Offsets are those of the models' view."""

    def __init__(self, document: Document, taxa: Mapping[Entity, int], namer: Namer) -> None:
        """`taxa` has the species mentions, with 0 for one that has no id."""
        self._analysis: Analysis = document.analysis
        self._text = self._analysis.view.text
        lines = [self._analysis.seen(each.start, each.end) for each in document.entities if each.type == "CELL_LINE"]
        cues = self._cues(taxa, lines, namer)
        self._ends = {cue.end: cue for cue in cues}
        self._all_ends = sorted(self._ends)
        self._wide = [cue for cue in cues if cue.wide]
        self._starts = [cue.start for cue in self._wide]
        self._counts = Counter(cue.taxon for cue in self._wide)
        self._sentences = Counter((self._sentence(cue.start), cue.taxon) for cue in self._wide)
        self._plain = Counter(cue.taxon for cue in self._wide if cue.plain)
        self._last_sentence = self._sentence(len(self._text) - 1)
        symbols = [e.text for e in document.entities if e.type == "GENE" and " " not in e.text and len(e.text) < 9]
        self._titled = sum(map(_has_one_capital, symbols)) / (len(symbols) + 1)
        #: The species that the document speaks of, each with its share of the cues.
        self.shares = {taxon: self._counts[taxon] / len(self._wide) for taxon in TAXA if self._counts[taxon]} or {
            HUMAN: 1.0
        }

    def named(self, mention: Entity) -> int | None:
        """The species that stands right before the gene, or opens its name."""
        if not self._ends:
            return None
        start, end = self._analysis.seen(mention.start, mention.end)
        at = bisect_right(self._all_ends, start)
        for cue in map(self._ends.__getitem__, self._all_ends[max(at - 1, 0) : at + 1]):
            before = cue.end <= start and _TO_THE_GENE.fullmatch(self._text, cue.end, start)
            if cue.plain and (before or (cue.start == start and cue.end < end and cue.wide)):
                return cue.taxon
        return None

    def features(self, mentions: Sequence[Entity]) -> np.ndarray:
        """For the mentions of one term: (mentions, species in `shares`, FEATURES)."""
        starts = [self._analysis.view.seen(mention.start) for mention in mentions]
        named, sentences = list(map(self.named, mentions)), list(map(self._sentence, starts))
        before_any = set(named)
        beside = {t: sum(bool(self._sentences[at, t]) for at in sentences) / len(sentences) for t in self.shares}
        rows = []
        for mention, start, sentence, adjacent in zip(mentions, starts, sentences, named, strict=True):
            at = bisect_left(self._starts, start)
            before, after = self._wide[max(at - 1, 0) : at], self._wide[at : at + 1]
            for taxon, share in self.shares.items():
                rows.append([
                    *(taxon == each for each in TAXA),
                    *(log1p(self._counts[taxon]), share, len(self.shares) == 1, bool(self._sentences[0, taxon])),
                    *(any(cue.taxon == taxon for cue in cues) for cues in (self._wide[:1], self._wide[-1:])),
                    log1p(self._plain[taxon]),
                    bool(self._sentences[sentence, taxon]),
                    any(self._sentences[sentence, each] for each in TAXA if each != taxon),
                    *(any(cue.taxon == taxon for cue in cues) for cues in (before, after)),
                    *(adjacent == taxon, taxon in before_any, beside[taxon]),
                    *(mention.text.isupper(), _has_one_capital(mention.text), self._titled),
                    *(sentence < 3, sentence + 1 >= self._last_sentence, taxon != OTHER),
                ])  # fmt: skip
        return np.array(rows, np.float32).reshape(len(mentions), len(self.shares), len(FEATURES))

    def _sentence(self, at: int) -> int:
        return bisect_right(self._analysis.breaks, at) - (0 in self._analysis.breaks[:1])

    def _cues(self, taxa: Mapping[Entity, int], lines: list[Span], namer: Namer) -> list[Cue]:
        text, cues = self._text, {}
        starts = _starts(text)
        grafts = list(_GRAFT.finditer(text)) if any(part in text for part in _OF_A_GRAFT) else []
        hosted = cache(lambda: bool(_HOSTED.search(text)))
        for match in grafts:
            cues[match.start()] = Cue(*match.span(), HUMAN, plain=False)
        for start, end in lines:  # most are human; the others follow
            cues[start] = Cue(start, end, HUMAN, plain=False, wide=not _OTHER_LINE.search(text, start, end))
        grafted = bool(grafts) and not _ALTERED.search(text)
        for match in _matches(_CELL, text, starts):
            cues[match.start()] = Cue(*match.span(), taxon_of(match), plain=False)
        for match in _matches(ORGANISM, text, starts):
            taxon, (start, end) = taxon_of(match), match.span()
            guest = _OF_A_GUEST.match(text, end) or (taxon == _COLI and hosted()) or (taxon == MOUSE and grafted)
            plain = taxon != HUMAN or match[0].lower().startswith("h")
            cues[start] = Cue(
                start,
                end,
                taxon if taxon in TAXA else OTHER,
                plain,
                not (guest or (taxon != HUMAN and self._is_tool(start, end))),
            )
        ends = {cue.end for cue in cues.values()}
        others = {match.span(): taxon for match in _BINOMIAL.finditer(text) if (taxon := namer.taxon(match[0]))}
        others |= {match.span(): OTHER for match in _matches(_GERMS, text, starts)}
        others |= {self._analysis.seen(mention.start, mention.end): taxon for mention, taxon in taxa.items()}
        for (start, end), taxon in others.items():
            if end not in ends and (taxon in (0, OTHER) or taxon not in TAXA or start not in cues):
                sure = taxon or _BINOMIAL.match(text, start, end)
                guest = hosted() or _VIRUS.search(text, start, end) or self._is_tool(start, end)
                wide = taxon in (HUMAN, MOUSE, RAT) or bool(sure and not guest)
                cues[start] = Cue(start, end, taxon if taxon in TAXA else OTHER, taxon != HUMAN, wide)
        return sorted(cues.values())

    def _is_tool(self, start: int, end: int) -> bool:
        return bool(_TOOL_BEFORE.search(self._text, max(start - 16, 0), start) or _TOOL_AFTER.match(self._text, end))


def _starts(text: str) -> list[int]:
    """In ASCII, each character stays one byte in either case."""
    return [match.start() for match in _START.finditer(f" {text}".encode("ascii", "replace").lower())]


def _matches(pattern: re.Pattern[str], text: str, starts: list[int]) -> Iterator[re.Match[str]]:
    """What `finditer` would give, if no match starts elsewhere."""
    end = 0
    for start in starts:
        if start >= end and (match := pattern.match(text, start)):
            end = match.end()
            yield match


def _has_one_capital(symbol: str) -> bool:
    """As the symbols of mouse and rat genes have."""
    return " " not in symbol and symbol[:1].isupper() and symbol[1:].islower()
