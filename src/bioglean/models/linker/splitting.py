"""The ways to read a mention as a list: `BRCA1/2`, `IL-4 and IL-13`, `breast and ovarian cancer`."""

import re

_BETWEEN = re.compile(r",? (?:and/or|and|or|&) |, | ?/ ?|(?<=[A-Za-z-]\d),(?=\d\b(?![,-]))")
_RUN = re.compile(r"\d+|[α-ω]|alpha|beta|gamma|delta|[A-Z]+|[a-z]+")
#: What can stand for a name's last part: 2, -9, 1B, 2C19, beta, II.
_SUFFIX = re.compile(r"-?(?:\d+[A-Za-z]?\d*|[A-Za-z]\d{0,2}|[α-ω]\d?|(?:alpha|beta|gamma|delta)\d?|[IVX]+)")
_MOST = 8


def readings(text: str, type: str) -> list[tuple[str, ...]]:
    """Each reading is the names that the text lists. The likeliest is first."""
    pieces = [piece.strip(" -") for piece in _BETWEEN.split(text)]
    if not 1 < len(pieces) <= _MOST or not all(pieces):
        return []
    *firsts, last = pieces
    words = last.split()
    tails = [" ".join(words[at:]) for at in (1, 2) if words[at:]]
    if numbered := _numbered(pieces[0], [*firsts[1:], words[0]]):
        return [tuple(f"{name} {tail}".strip() for name in numbered) for tail in dict.fromkeys([*tails[:1], ""])]
    found = [(*(f"{piece} {tail}" for piece in firsts), last) for tail in tails]
    if head := pieces[0].rpartition(" ")[0]:
        found.append((pieces[0], *(f"{head} {piece}" for piece in pieces[1:])))
    if type == "DISEASE" or all(sum(map(str.isalnum, piece)) > 1 for piece in pieces):
        found.append(tuple(pieces))
    return found


def is_numbered(text: str) -> bool:
    first, *others = (piece.strip(" -") for piece in _BETWEEN.split(text))
    return bool(others and all(others) and _numbered(first, [piece.split()[0] for piece in others]))


def _numbered(first: str, suffixes: list[str]) -> list[str]:
    """Each suffix takes the place of as many runs of letters or digits at the end of the first name."""
    runs, names = list(_RUN.finditer(first)), [first]
    for suffix in suffixes:
        own = _RUN.findall(suffix)
        if not _SUFFIX.fullmatch(suffix) or len(own) > len(runs):
            return []
        replaced = runs[-len(own)]
        if replaced[0].isdigit() != own[0].isdigit():
            return []
        start = replaced.end() - 1 if replaced[0].isupper() and re.fullmatch("[A-HJ-Z]", own[0]) else replaced.start()
        if not start:
            return []
        names.append(first[:start] + suffix)
    return names
