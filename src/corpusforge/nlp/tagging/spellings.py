"""Hashes of any parts of many words at once, and a table to look them up in. No loop here goes over words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corpusforge.nlp.text.ngrams import code_points

type Hashes = NDArray[np.uint64]
type Integers = NDArray[np.intp]
BASE = 0x9E3779B97F4A7C15
"""A string's hash is the polynomial in this, modulo 2 to the 64, whose coefficients are its characters."""
_INVERSE = pow(BASE, -1, 1 << 64)


def _powers(base: int, count: int) -> Hashes:
    factors = np.full(count, base, np.uint64)
    factors[0] = 1
    return factors.cumprod(dtype=np.uint64)


class Spellings:
    def __init__(self, words: Sequence[str]) -> None:
        points, self.lengths = code_points(words)
        self._starts = self.lengths.cumsum() - self.lengths
        self._powers, self._inverses = _powers(BASE, len(points) + 2), _powers(_INVERSE, len(points) + 1)
        self._sums = np.zeros(len(points) + 1, np.uint64)
        np.cumsum((points + 1) * self._powers[1:-1], out=self._sums[1:])

    def _part(self, starts: Integers, ends: Integers) -> Hashes:
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts]

    def whole(self) -> Hashes:
        return self._part(self._starts, self._starts + self.lengths)

    def first(self, count: int) -> Hashes:
        return self._part(self._starts, self._starts + np.minimum(self.lengths, count))

    def last(self, count: int) -> Hashes:
        return self._part(self._starts + np.maximum(self.lengths - count, 0), self._starts + self.lengths)

    def _places(self, counts: Integers) -> tuple[Integers, Integers]:
        """So many of each word's first places, and whose they are."""
        owners = np.repeat(np.arange(len(counts)), counts)
        return owners, np.arange(len(owners)) + (self._starts - counts.cumsum() + counts)[owners]

    def ngrams(self, size: int) -> tuple[Integers, Hashes]:
        """With the number of the word that each is from."""
        owners, starts = self._places(np.maximum(self.lengths - size + 1, 0))
        return owners, self._part(starts, starts + size)

    def deletions(self) -> tuple[Integers, Hashes]:
        """Each word without each of its letters, with the word's number."""
        owners, cuts = self._places(self.lengths)
        starts = self._starts[owners]
        ends = starts + self.lengths[owners]
        return owners, self._part(starts, cuts) + self._powers[cuts - starts] * self._part(cuts + 1, ends)


def hashes_of(words: Sequence[str]) -> Hashes:
    return Spellings(words).whole()


def prefixed(prefixes: Sequence[str], hashes: Hashes) -> Hashes:
    """The hashes that strings would have after a prefix. There is a row of them for each prefix."""
    shifts = np.array([pow(BASE, len(prefix), 1 << 64) for prefix in prefixes], np.uint64)
    return hashes_of(prefixes)[:, None] + shifts[:, None] * hashes


class HashTable:
    """Five times as quick as a binary search, which would be most of a tagger's work."""

    def __init__(self, sorted_hashes: Hashes) -> None:
        self._hashes = np.append(sorted_hashes, np.iinfo(np.uint64).max)
        bits = len(self._hashes).bit_length() + 1
        self._shift = np.uint64(64 - bits)
        sizes = np.bincount((sorted_hashes >> self._shift).astype(np.intp), minlength=1 << bits)
        self._bucket_starts = (sizes.cumsum() - sizes).astype(np.int32)

    def places(self, hashes: Hashes) -> Integers:
        """-1 for those that it lacks."""
        places = self._bucket_starts[(hashes >> self._shift).astype(np.intp)].astype(np.intp)
        behind = np.flatnonzero(self._hashes[places] < hashes)
        while len(behind):
            places[behind] += 1
            behind = behind[self._hashes[places[behind]] < hashes[behind]]
        return np.where(self._hashes[places] == hashes, places, -1)
