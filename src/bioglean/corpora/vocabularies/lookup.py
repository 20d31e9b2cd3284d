"""Look-ups that are all flat arrays, and so can be memory-mapped: by key, and by shared letter 3-grams."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TypeVar

import numpy as np
from marisa_trie import Trie

Arrays = dict[str, np.ndarray]
_Codes = TypeVar("_Codes", int, np.ndarray)
#: For each byte, its place in the alphabet. 0 is between words.
_ALPHABET = bytes(b"abcdefghijklmnopqrstuvwxyz0123456789+".find(byte) + 1 for byte in range(256))
_GRAMS = 38**3
#: Longer keys are found only exactly. A search reads the rarest 3-grams' lists, up to this many entries.
LONGEST, _READ = 56, 5_000
#: A key is passed over if it shares less than this much of what the key that shares most does.
_SHARED = 0.4
_CHUNK = 20_000


def grouped(name: str, groups: np.ndarray, values: np.ndarray, count: int) -> Arrays:
    """For each of `count` groups, its distinct values in order."""
    pairs = _distinct(groups.astype(np.int64) << 32 | values)
    starts = np.searchsorted(pairs, np.arange(count + 1, dtype=np.int64) << 32)
    return {f"{name}.starts": starts.astype(np.uint32), f"{name}.values": pairs.astype(np.uint32)}


class Groups:
    def __init__(self, name: str, arrays: Mapping[str, np.ndarray]) -> None:
        self._starts, self._values = arrays[f"{name}.starts"].data, arrays[f"{name}.values"].data

    def __getitem__(self, group: int) -> list[int]:
        return self._values[self._starts[group] : self._starts[group + 1]].tolist()


def numbered(name: str, keys: Sequence[str]) -> tuple[Arrays, np.ndarray]:
    """A trie of the keys, and the number that it gives to each."""
    trie = Trie(keys)
    numbers = np.fromiter(map(trie.key_id, keys), np.uint32, len(keys))
    return {f"{name}.trie": np.frombuffer(trie.tobytes(), np.uint8)}, numbers


def trie_of(name: str, arrays: Mapping[str, np.ndarray]) -> Trie:
    """It reads the array in place, so the caller keeps that."""
    return Trie().map(arrays[f"{name}.trie"].data)


class Keys:
    """From a key to numbers."""

    def __init__(self, name: str, arrays: Mapping[str, np.ndarray]) -> None:
        self._name, self._arrays = name, arrays
        self.trie, self.values = trie_of(name, arrays), Groups(name, arrays)

    @staticmethod
    def build(name: str, keys: Sequence[str], values: Iterable[int]) -> tuple[Arrays, np.ndarray]:
        arrays, numbers = numbered(name, keys)
        count = int(numbers.max()) + 1 if keys else 0
        return arrays | grouped(name, numbers, np.asarray(array("I", values)), count), numbers

    def __getitem__(self, key: str) -> list[int]:
        number = self.trie.get(key)
        return [] if number is None else self.values[number]


class Nearest:
    """The keys that share the most 3-grams with a query, by the cosine of their inverse frequencies."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._starts, self._values = arrays["grams.starts"].data, arrays["grams.values"].data
        self._norms = arrays["grams.norms"]

    @staticmethod
    def build(keys: Sequence[str]) -> Arrays:
        """An empty key is never found. The two passes over small chunks keep the memory low."""
        chunks = [_grams(keys[at : at + _CHUNK]) for at in range(0, len(keys), _CHUNK)]
        counts = sum((np.bincount(grams, minlength=_GRAMS) for grams, _ in chunks), np.zeros(_GRAMS, np.int64))
        starts, weights = np.concatenate([[0], np.cumsum(counts)]), _weights(counts, len(keys))
        values, norms, free = np.zeros(starts[-1], np.uint32), np.ones(len(keys), np.float32), starts[:-1].copy()
        for first, (grams, rows) in zip(range(0, len(keys), _CHUNK), chunks, strict=True):
            values[free[grams] + np.arange(len(grams)) - np.searchsorted(grams, grams)] = rows.astype(np.uint32) + first
            free += np.bincount(grams, minlength=_GRAMS)
            squares = np.bincount(rows, weights[grams])
            norms[first : first + len(squares)] = np.sqrt(squares + 1)
        return {"grams.starts": starts, "grams.values": values, "grams.norms": norms}

    def __call__(self, key: str, most: int) -> list[int]:
        """The places of the nearest keys, nearest first."""
        if not (lists := self._rarest(key)):
            return []
        counts = list(map(len, lists))
        weights = _weights(np.array(counts), len(self._norms))
        # A key's place, and in the last byte the weight of a 3-gram that it has. One sort then gathers a key's weights.
        entries = np.frombuffer(b"".join(lists), np.uint32) << 8
        entries |= (weights * (255.5 / weights[0])).astype(np.uint32).repeat(counts)
        entries.sort()
        (firsts,) = _firsts(entries >> 8).nonzero()
        shared = np.add.reduceat(entries & 255, firsts, dtype=np.uint32)
        (kept,) = (shared >= int(_SHARED * shared.max())).nonzero()
        rows = entries.take(firsts.take(kept)) >> 8
        scores = shared.take(kept) / self._norms.take(rows)
        (best,) = (scores >= (np.partition(scores, -most)[-most] if len(rows) > most else 0)).nonzero()
        return rows.take(best.take((-scores.take(best)).argsort(kind="stable")[:most])).tolist()

    def _rarest(self, key: str) -> list[memoryview]:
        """For the key's rarest 3-grams, the places of the keys that have each."""
        starts, lists, read = self._starts, list[memoryview](), 0
        for count, gram in sorted([(starts[gram + 1] - starts[gram], gram) for gram in _grams_of(key)]):
            if (read := read + count) >= _READ and lists[1:]:
                break
            if count:
                lists.append(self._values[starts[gram] : starts[gram + 1]])
        return lists


def _firsts(ordered: np.ndarray) -> np.ndarray:
    """Whether each value is the first of its run."""
    firsts = np.empty(len(ordered), bool)
    firsts[:1], firsts[1:] = True, ordered[1:] != ordered[:-1]
    return firsts


def _distinct(values: np.ndarray) -> np.ndarray:
    """`np.unique` hashes since NumPy 2.3, which takes ten times as long here."""
    values = np.sort(values)
    return values[_firsts(values)]


def _weights(counts: np.ndarray, keys: int) -> np.ndarray:
    return np.log(1 + keys / (1 + counts)) ** 2


def _gram(first: _Codes, second: _Codes, third: _Codes) -> _Codes:
    return (first * 38 + second) * 38 + third


def _grams_of(key: str) -> set[int]:
    """As `_grams` has them. For one key, arrays would cost more than they save."""
    letters = f" {key[: 2 * LONGEST]} ".encode().translate(_ALPHABET)
    return set(compress(map(_gram, letters, letters[1:], letters[2:]), letters[1:]))


def _grams(keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct pair of a 3-gram and a key's place, sorted. No 3-gram reaches from one word into the next."""
    text = ("\n" + "\n".join(keys) + "\n").encode()
    letters = np.frombuffer(text.translate(_ALPHABET), np.uint8).astype(np.uint16)
    rows = np.cumsum(np.frombuffer(text, np.uint8) == ord("\n")) - 1
    grams = _gram(letters[:-2], letters[1:-1], letters[2:])
    pairs = _distinct((grams.astype(np.int64) << 16 | rows[1:-1])[letters[1:-1] > 0])
    return (pairs >> 16).astype(np.uint16), pairs.astype(np.uint16)
