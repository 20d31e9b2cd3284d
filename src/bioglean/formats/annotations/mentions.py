"""A mention as a tagger restates it, which need not be letter for letter what its offsets give."""

import re
import unicodedata
from collections.abc import Sequence

from bioglean.document import Span
from bioglean.formats.checks import check_mention


def mention_at(name: str, stated: str, spans: Sequence[Span], text: str) -> str:
    """What the offsets give. They are at fault only if that cannot be what the file states."""
    pieces = [text[start:end] for start, end in spans]
    inside = all(0 <= start < end <= len(text) for start, end in spans)
    if not inside or not (pieces == [stated] or _restates(stated, pieces)):
        check_mention(name, stated, spans, text)
    return " ".join(pieces)


def _restates(stated: str, pieces: Sequence[str]) -> bool:
    """PubTator 3 has TNF-a or TNF-alpha for TNF-α. Between a mention's fragments, each tool writes what it likes."""
    if pieces[1:]:
        return stated.startswith(pieces[0]) and stated.endswith(pieces[-1]) and all(each in stated for each in pieces)
    (found,) = pieces
    if len(found) == len(stated) and all(map(_stands_for, stated, found)):
        return True
    return found == found.strip() and _in_ascii(found) == _in_ascii(stated)


def _stands_for(first: str, second: str) -> bool:
    if first.isascii() == second.isascii():
        return first.lower() == second.lower()
    return first.isspace() == second.isspace()


def _in_ascii(text: str) -> str:
    """Lower case, without accents, and with Greek letters spelt out."""
    letters = (c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    text = re.sub("[α-ω]", lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), "".join(letters))
    return re.sub("[‐-―−]", "-", text).replace("lamda", "lambda")
