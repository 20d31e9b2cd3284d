"""JSON that is too large to be decoded at once, taken a value at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bioglean.errors import InputError
from bioglean.formats.lines import BOM
from bioglean.formats.source import LIMIT, TOO_LONG, Source

#: How deep within lists and objects records are looked for.
DEEPEST = 8
_SPACE = re.compile(rf"[\s{BOM}]*")
_CHUNK = 1 << 16


class TooLongError(InputError):
    """The value is still waiting, and may be taken in parts."""


class Scanner:
    def __init__(self, source: Source, encoding: str) -> None:
        self.path, self._stream = source.path, source.text(encoding)
        self._buffer, self._at, self._decoder = "", 0, json.JSONDecoder()
        #: The current line, and how many characters lie behind.
        self.line, self.passed = 1, 0

    def peek(self) -> str:
        """The next character that is not white space; at the end, nothing."""
        while True:
            self._advance(_SPACE.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def take(self, mark: str) -> bool:
        if found := self.peek() == mark:
            self._advance(self._at + 1)
        return found

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._buffer, self._at)
                if len(self._buffer) - end > 2 or not self._fill():  # else a number may go on
                    self._advance(end)
                    return value
            except RecursionError:
                raise self.fault("the JSON is nested too deeply") from None
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < 16
                if not cut_short or not self._fill():
                    self._advance(error.pos)
                    raise self.fault(f"malformed JSON: {error.msg.removesuffix(' at')}") from None

    def key(self) -> str:
        if not isinstance(key := self.value(), str) or not self.take(":"):
            raise self.fault("malformed JSON: expected a key and a colon")
        return key

    def fault(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.line)

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self.passed, self._at = self.passed + to - self._at, to

    def _fill(self) -> bool:
        """At least double what is waiting, so that a long value is decoded only a few times."""
        waiting = len(self._buffer) - self._at
        if waiting > LIMIT:
            raise TooLongError(self.path, TOO_LONG, self.line)
        if more := self._stream.read(min(max(waiting, _CHUNK), LIMIT + 1 - waiting)):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)


def items(scanner: Scanner, close: str) -> Iterator[None]:
    """Stop at each item of a list or an object, for the caller to read it."""
    while not scanner.take(close):
        if not scanner.peek():
            raise scanner.fault("malformed JSON: the file ends too soon")
        yield
        if not scanner.take(",") and scanner.peek() not in (close, ""):
            raise scanner.fault(f"malformed JSON: expected a comma or {close}")
