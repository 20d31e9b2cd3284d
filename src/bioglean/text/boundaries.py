"""Where sentences end."""

import re
from itertools import pairwise

_STOP = re.compile(r"[.!?][\"'”’)\]]{0,3}\s+(?=\S)")
_CLOSED_UP = re.compile(r"\.(?<=[a-z]{4}\.)(?=[A-Z][a-z]+ [A-Za-z])")  # "in adults.The dose"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BULLET = re.compile(r"\n[ \t]*(?=[•◦▪‣●]|[*-] [A-Z])")
_ITEM = re.compile(r"[ \t]*(?:[*–-]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}\.)[ \t]")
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


def sentence_starts(text: str) -> set[int]:
    """The offsets at which a new sentence starts."""
    starts = {match.end() for match in _STOP.finditer(text) if _ends_sentence(text, match)}
    starts |= {match.end() for pattern in (_CLOSED_UP, _BLANK_LINE, _BULLET) for match in pattern.finditer(text)}
    return starts | {b.start() for a, b in pairwise(_LINE.finditer(text)) if _starts_paragraph(a[0], b[0])}


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if text[stop.start()] == "." and stop.group()[1].isspace():
        if _ABBREVIATION.search(text, max(stop.start() - 12, 0), stop.start()):
            return bool(_OPENER.match(text, stop.end()))
        if _PLAIN_WORD.fullmatch(text, max(stop.start() - 5, 0), stop.start()):
            return True  # whatever follows: "beta-Actin", "c-fos", "(-)-Pindolol"
    return _capitalised(text, stop.end())


def _starts_paragraph(above: str, line: str) -> bool:
    """Whether a single line break is the author's, as after a heading or in a list, and not hard wrapping's."""
    if _ITEM.match(line) and (_ITEM.match(above) or above.rstrip().endswith(":")):
        return True
    return max(len(above), len(line)) > _WRAP and _capitalised(line, 0)


def _capitalised(text: str, at: int) -> bool:
    return text[at].isupper() or bool(_CAPITALISED.match(text, at))
