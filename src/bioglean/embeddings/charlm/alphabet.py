"""The symbols that a character model knows."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

UNKNOWN = "<unk>"


class Alphabet:
    """Numbers characters by their place in `symbols`. As in flair, any other character is number 0."""

    def __init__(self, symbols: Sequence[str]) -> None:
        self._numbers = np.zeros(0x110000, np.int32)  # by code point
        for number, symbol in enumerate(symbols):
            if len(symbol) == 1:
                self._numbers[ord(symbol)] = number

    def encode(self, text: str) -> np.ndarray:
        return self._numbers[np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")]


def commonest_symbols(lines: Iterable[str], size: int) -> list[str]:
    """At most `size` symbols: the unknown one, the newline and the space, then the text's commonest characters."""
    counts: Counter[str] = Counter()
    for line in lines:
        counts.update(line)
    visible = [character for character, _ in counts.most_common() if not character.isspace()]
    return [UNKNOWN, "\n", " ", *visible][:size]
