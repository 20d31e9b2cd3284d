"""Windows over a sequence that is too long to be read at once."""

from collections.abc import Iterator


def overlapping(length: int, width: int) -> Iterator[tuple[range, range]]:
    """Each window's positions, and those that it answers for, which have a quarter of `width` on each side.

    Windows overlap by half, and every position is answered for once.
    """
    margin, start, done = width // 4, 0, 0
    while done < length:
        end = length if start + width >= length else start + width - margin
        yield range(start, min(start + width, length)), range(done, end)
        start, done = end - margin, end
