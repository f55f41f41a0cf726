"""What a sentence encoder says of the candidates."""

from collections.abc import Callable

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, Integers, slices_of
from corpusforge.nlp.parallel.neighbours import MARGIN_NEIGHBOURS, Pairs, some_of, united
from corpusforge.nlp.parallel.side import Side

Encode = Callable[[list[str]], Floats]
"""Gives a vector of length one for each text."""
_PER_BELIEVED, _LEAST_ENCODED = 3, 2000
"""Sentences of each side that are encoded: so many for each pair that is believed without the encoder, and at least
as many as take a minute or two."""
_CELLS_AT_ONCE = 10_000_000
"""40 MB."""
_FIRST_DISTANCE, _FIRST_PAIRS = 3, 10
"""By how many standard deviations translations beat rivals until sure pairs say, and what that guess is worth."""
_FURTHEST = 8
"""A log ratio. An encoder also likes sentences that differ in one name or number."""


def _likeliest(sentences: Integers, chances: Floats, size: int, count: int) -> Integers:
    best = np.zeros(size)
    np.maximum.at(best, sentences, chances)
    return np.sort(np.argsort(-best, kind="stable")[:count])


class Meanings:
    def __init__(self, sides: tuple[Side, Side], encode: Encode, pairs: Pairs, chances: Floats, believed: int) -> None:
        count = max(_PER_BELIEVED * believed, _LEAST_ENCODED)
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

    def sign(self, pairs: Pairs, sure: Pairs, sureness: Floats) -> Floats:
        """A log ratio, scaled by how well it tells the sure pairs from rivals: little, in a language it never saw."""
        distances = (self._margins(sure) - self._rival) / self._spread
        weights = sureness * ~np.isnan(distances)
        distances, total = np.nan_to_num(distances), weights.sum() + _FIRST_PAIRS
        usual = (weights @ distances + _FIRST_PAIRS * _FIRST_DISTANCE) / total
        variance = (1 + (weights @ (distances - usual) ** 2 + _FIRST_PAIRS) / total) / 2
        log_ratios = usual / variance * ((self._margins(pairs) - self._rival) / self._spread - usual / 2)
        return np.clip(np.nan_to_num(log_ratios, nan=-_FURTHEST), -_FURTHEST, _FURTHEST)


def _nearest(own: Floats, others: Floats) -> tuple[Integers, Floats]:
    """For each vector, the nearest of the others, and their cosines."""
    count, found, found_cosines = min(MARGIN_NEIGHBOURS, len(others)), [], []
    for part in slices_of(np.full(len(own), len(others)), _CELLS_AT_ONCE):
        cosines = own[part] @ others.T
        found.append(np.argpartition(-cosines, np.arange(count), axis=1)[:, :count].copy())
        found_cosines.append(np.take_along_axis(cosines, found[-1], 1))
    return np.concatenate(found), np.concatenate(found_cosines)
