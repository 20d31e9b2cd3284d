"""Windows over a sequence that is too long to be read at once."""

from collections.abc import Iterator


def overlapping(length: int, width: int, margin: int | None = None) -> Iterator[tuple[range, range]]:
    """Each window's positions, and those that it answers for, which have `margin` on each side.

    That is a quarter of `width` unless it is given. Every position is answered for once.
    """
    margin, start, done = width // 4 if margin is None else margin, 0, 0
    while done < length:
        end = length if start + width >= length else start + width - margin
        yield range(start, min(start + width, length)), range(done, end)
        start, done = end - margin, end
