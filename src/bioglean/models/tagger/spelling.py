"""A word as the network knows it: hashes of the whole, of its shape and of its parts. No word list is needed."""

import re
from array import array
from collections.abc import Iterable
from functools import cache, lru_cache
from zlib import crc32

import numpy as np

#: How many hashes a word has at most of each kind: whole, shape, ends, and runs of letters. 0 stands for none.
GROUPS = (4, 2, 8, 26)
#: The places of the hashes of the word in lower case, of its brief shape, and of its last three letters.
LOWER, SHAPE, ENDING = 0, 5, 11
_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "a" * 26 + "A" * 26 + "0" * 10
)
_REPEATED, _DIGIT = re.compile(r"(?<=(.))\1+"), re.compile(r"\d")


def spellings(words: Iterable[str]) -> np.ndarray:
    """(words, hashes)."""
    return np.frombuffer(b"".join(map(_spelling, words)), np.uint32).reshape(-1, sum(GROUPS))


@lru_cache(maxsize=25_000)
def _spelling(word: str) -> bytes:
    word = (word if len(word) <= 40 else word[:20] + word[-20:]).encode(errors="replace").decode()
    lower, shape = word.lower(), word.translate(_SHAPES)
    size, edged = len(lower), f"<{lower}>"
    parts = [
        *("w " + lower, "v " + lower[::-1], ("c " + word) * (word != lower), "d " + _DIGIT.sub("0", lower)),
        *("s " + shape[:8], "b " + _REPEATED.sub("", shape)[:6]),
        *["p " + lower[:letters] if size > letters else "" for letters in (2, 3, 4)],
        *["e " + lower[-letters:] if size > letters else "" for letters in (1, 2, 3, 4, 5)],
        *[edged[run] for run in _runs(len(edged))],
    ]
    return array("I", map(crc32, map(str.encode, parts))).tobytes().ljust(4 * sum(GROUPS), b"\0")


@cache
def _runs(length: int) -> list[slice]:
    """Of three and five letters, in a word with its edges. A word of two letters has none."""
    runs = [slice(at, at + size) for at in range(length) for size in (3, 5) if at + size <= length]
    return runs[-GROUPS[-1] :] if length > 4 else []
