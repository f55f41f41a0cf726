"""What a sentence encoder says of the candidates."""

from collections.abc import Callable

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, Integers, slices_of
from corpusforge.nlp.parallel.neighbours import MARGIN_NEIGHBOURS, Pairs, some_of, united
from corpusforge.nlp.parallel.side import Side

type Encode = Callable[[list[str]], Floats]
"""Gives a vector of length one for each text."""
_PER_BELIEVED, _LEAST_ENCODED = 3, 2000
"""Sentences of each side that are encoded: so many for each pair that is believed without the encoder, and at least
as many as take a minute or two."""
_CELLS_AT_ONCE = 10_000_000
"""40 MB."""
_FIRST_DISTANCE, _FIRST_MISSED, _FIRST_PAIRS = 5, 0.1, 5
"""Until sure pairs say: by how many standard deviations translations beat rivals, and what share of them do not. The
last is what those guesses are worth."""
_STEPS = 10
"""Of expectation maximisation, for three numbers."""
_FURTHEST = 8
"""A log ratio. An encoder also likes sentences that differ in one name or number."""


def _likeliest(sentences: Integers, chances: Floats, size: int, count: int) -> Integers:
    best = np.zeros(size)
    np.maximum.at(best, sentences, chances)
    return np.sort(np.argsort(-best, kind="stable")[:count])


class Meanings:
    def __init__(
        self, sides: tuple[Side, Side], encode: Encode, pairs: Pairs, chances: Floats, believed: Pairs
    ) -> None:
        count = max(_PER_BELIEVED * len(believed[0]), _LEAST_ENCODED)
        encoded = [_likeliest(own, chances, side.size, count) for own, side in zip(pairs, sides, strict=True)]
        self._vectors = [encode([side.texts[one] for one in own]) for own, side in zip(encoded, sides, strict=True)]
        self._rows = [np.full(side.size, -1) for side in sides]
        self._usual, found, seconds = [], [], []
        for way, own in enumerate(encoded):
            self._rows[way][own] = np.arange(len(own))
            nearest, cosines = _nearest(self._vectors[way], self._vectors[1 - way])
            self._usual.append(cosines.mean(1))
            ends = own.repeat(nearest.shape[1]), encoded[1 - way][nearest.ravel()]
            found.append((ends[way], ends[1 - way]))
            ends = own, encoded[1 - way][nearest[:, :2][:, -1]]
            seconds.append((ends[way], ends[1 - way]))
        self.nearest = united(sides[1].size, *found)
        rivals = self._margins(united(sides[1].size, *seconds))
        self._rival, self._spread = np.median(rivals), rivals.std() + 1e-4
        self._learn(believed)

    def _margins(self, pairs: Pairs) -> Floats:
        """Artetxe and Schwenk's ratio margin. It is not a number where a sentence is not encoded."""
        rows = self._rows[0][pairs[0]], self._rows[1][pairs[1]]
        known = np.flatnonzero((rows[0] >= 0) & (rows[1] >= 0))
        margins = np.full(len(rows[0]), np.nan, np.float32)
        for part in slices_of(np.full(len(known), self._vectors[0].shape[1]), _CELLS_AT_ONCE):
            source, target = some_of(rows, known[part])
            cosines = np.einsum("ij,ij->i", self._vectors[0][source], self._vectors[1][target])
            margins[known[part]] = 2 * cosines / np.maximum(self._usual[0][source] + self._usual[1][target], 0.1)
        return margins

    def _distances(self, pairs: Pairs) -> Floats:
        """By how many standard deviations each beats the usual rival."""
        return (self._margins(pairs) - self._rival) / self._spread

    def _learn(self, believed: Pairs) -> None:
        """From pairs that were found without the encoder. Those found with it would hide what it misses."""
        distances = self._distances(believed)
        distances = distances[~np.isnan(distances)]
        self._gap, self._variance, self._missed = float(_FIRST_DISTANCE), 1.0, _FIRST_MISSED
        for _ in range(_STEPS):
            seen = 1 - self._missed / self._ratios(distances)
            total = seen.sum() + _FIRST_PAIRS
            self._gap = float((seen @ distances + _FIRST_PAIRS * _FIRST_DISTANCE) / total)
            self._variance = float(1 + (seen @ (distances - self._gap) ** 2 + _FIRST_PAIRS) / total) / 2
            self._missed = float((1 - seen).sum() + _FIRST_PAIRS * _FIRST_MISSED) / (len(seen) + _FIRST_PAIRS)

    def _ratios(self, distances: Floats) -> Floats:
        """A translation that the encoder misses looks to it like any rival."""
        log_ratios = self._gap / self._variance * (distances - self._gap / 2)
        return self._missed + (1 - self._missed) * np.exp(np.minimum(log_ratios, _FURTHEST))

    def sign(self, pairs: Pairs) -> Floats:
        """A log ratio. In a language that the encoder hardly knows, a low margin says little against a pair."""
        return np.log(self._ratios(np.nan_to_num(self._distances(pairs), nan=0)))


def _nearest(own: Floats, others: Floats) -> tuple[Integers, Floats]:
    """For each vector, the nearest of the others, and their cosines."""
    count, found, found_cosines = min(MARGIN_NEIGHBOURS, len(others)), [], []
    for part in slices_of(np.full(len(own), len(others)), _CELLS_AT_ONCE):
        cosines = own[part] @ others.T
        found.append(np.argpartition(-cosines, np.arange(count), axis=1)[:, :count].copy())
        found_cosines.append(np.take_along_axis(cosines, found[-1], 1))
    return np.concatenate(found), np.concatenate(found_cosines)
