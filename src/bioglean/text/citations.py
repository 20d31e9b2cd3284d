"""Whether a number that is raised, or in square brackets, cites a paper. If not, it is part of what is said."""

import re

DASH = "[-‐‑‒–—−]"
#: Four digits are a year, as in "Smith (2001)".
NUMBERS = rf"[1-9]\d{{0,2}}(?: ?(?:[,;]|{DASH}{{1,2}}) ?[1-9]\d{{0,2}})*+"
#: How much of the text before a number has a say.
CONTEXT = 40
#: What a raised number belongs to: 10⁵, cm², R², Ca⁴⁵, Ser⁴⁷³. The 2 of ERK1/2 is no base.
_BASE = re.compile(
    r"(?:(?<![\w-])(?:(?<!\d/)[-\d.]*(?<!\d)\d{1,3}|10|\d*[^\W\d][a-zα-ω]?|[Cc]hi|sec|min|mol|inch|meters?|metres?)"
    r"|[x×]10|(?<![A-Za-z])p?(?:Ala|Arg|As[np]|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Nle|Pen|Phe|Pro|Sar|Ser|Thr|Trp|Tyr|Val))\Z"
)
_SEQUENCE = re.compile(r"(\d+)([A-Z]+)\Z")
#: The rest of an isotope's name, the sign of a charge, or the end of an analogue's changes, as in [V⁴Q⁵]dDAVP.
_GOES_ON = re.compile(r"[^\W_]|[+⁺⁻\]]|[-−–](?![^\W\d_])")
_PAIR = re.compile(rf"(\d+)(,|{DASH}) ?(\d+)")
_MEASURE = re.compile(r"(?:(?<![\w/-])[\d.]*\d%?(?: (?:year|month|week|day|hour)s)?|\bCI|\bIQR) ?\Z")
_PEPTIDE = re.compile(r"\b[Aa]ng(?:iotensin)? ?\Z")
#: Few citations run over so many papers, and most fragments of a peptide over so many residues.
_FRAGMENT = 10


def raised_cites(before: str, number: str, after: str) -> bool:
    """It does, unless it is a power, a charge, an isotope, a residue, or the end of a sequence like ⁶⁸²RRARS⁶⁸⁶."""
    last = before[-1:]
    if last in (".", " "):
        return last == "." or after[:1] in ".,;"
    if _GOES_ON.match(after) or not (last.isalnum() or last in (*",;:)]%”",)) or _BASE.search(before):
        return False
    sequence = _SEQUENCE.search(before)
    return not sequence or number != str(int(sequence[1]) + len(sequence[2]) - 1)


def bracket_cites(before: str, numbers: str) -> bool:
    """It does, unless it is a genotype like G3P[14], an interval like 47 [45-48], or a fragment like PTH [1-34]."""
    if not (pair := _PAIR.fullmatch(numbers)):
        return not re.search(r"(?<![A-Za-z])P\Z", before)
    if _MEASURE.search(before):
        return False
    named = pair[2] != "," and before.rstrip()[-1:].isalnum() and not re.search(r"\b[a-z]+ ?\Z", before)
    return not (_PEPTIDE.search(before) or (named and int(pair[3]) - int(pair[1]) >= _FRAGMENT))
