"""Citation numbers, however they are marked up, as ` [12]` or ` [1,3–5]`: so AKT and citation 3 are never AKT3.

The marks are control characters, which XML cannot hold.
"""

import re

from bioglean.text.citations import CONTEXT, DASH, NUMBERS, raised_cites

_START, _RAISED, _END = "\x01", "\x02", "\x03"
_UNMARK = dict.fromkeys(map(ord, (_START, _RAISED, _END)))
_CITED = re.compile(rf"([\[(]?) ?({NUMBERS}[a-z]?) ?([,;]|{DASH})? ?([\])]?)")
_SUPERSCRIPT = re.compile(rf"{_RAISED}([^{_END}]*){_END}")
_ONE = rf"{_START}[^{_END}]*{_END}"
_ROW = rf"{_ONE}(?: ?(?:[,;]|{DASH})? ?{_ONE})*+"
_RUN = re.compile(rf" ?(?:\[ ?{_ROW} ?\]|\( ?{_ROW} ?\)|{_ROW})")


def citation_mark(text: str) -> str:
    """For a link to the reference list. One that names authors stays as it is, but apart from the word before it."""
    text = " ".join(text.translate(_UNMARK).split())
    if cited := _CITED.fullmatch(text):
        return f"{cited[1]}{_START}{cited[2]}{_END}{cited[3] or ''}{cited[4]}"
    return f"{_START}{_START}{text}" if text[:1].isalnum() or text.startswith(("(", "[")) else text


def note_mark(text: str) -> str:
    """For a link to a footnote."""
    text = text.translate(_UNMARK).strip()
    return f"{_START}{text}{_END}" if text.isalnum() else text


def superscript_mark(text: str) -> str:
    bare = " ".join(text.translate(_UNMARK).split())
    if text.lstrip("[( ").startswith(_START) and _CITED.fullmatch(bare):
        return citation_mark(bare)
    return f"{_RAISED}{bare}{_END}" if re.fullmatch(NUMBERS, bare) else text


def bracketed(text: str) -> str:
    """Resolve the marks in a text whose white space is single spaces."""
    if _START not in text and _RAISED not in text:
        return text
    text = re.sub(rf"(?<=[\w.]){_START}{_START}", " ", text).replace(_START * 2, "")
    text = re.sub(rf"\[({_ONE})\]", r"\1", _SUPERSCRIPT.sub(_superscript, text))
    return _RUN.sub(_run, text).strip()


def _superscript(raised: re.Match[str]) -> str:
    """For a raised number that links to nothing."""
    text, start, end = raised.string, *raised.span()
    before = text[max(start - CONTEXT, 0) : start]
    before = "]" if before.endswith(_END) else before.translate(_UNMARK)  # it may go on with a citation
    cited = raised_cites(before, raised[1], text[end : end + 2])
    return f"{_START}{raised[1]}{_END}" if cited else raised[1]


def _run(run: re.Match[str]) -> str:
    numbers = run[0].strip(" []()").replace(" ", "").replace(_END + _START, ",").translate(_UNMARK)
    numbers = re.sub(f"{DASH}+", "–", numbers).replace(";", ",")
    before, after = run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
    return f"{'' if before in '([' else ' '}[{numbers}]{' ' if after.isalnum() else ''}"
