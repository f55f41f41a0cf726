"""Words of the two sides that are spelt alike: names, numbers, loans and cognates."""

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist
from scipy.special import expit

from corpusforge.nlp.parallel.arrays import Floats, Sparse, ranks_within, sums, table
from corpusforge.nlp.parallel.links import Links
from corpusforge.nlp.parallel.neighbours import Pairs, Postings, united
from corpusforge.nlp.parallel.side import Side
from corpusforge.nlp.parallel.words import is_word, sound_of, spelling_of
from corpusforge.nlp.text.ngrams import code_points, rolling_hashes

_TRIED, _KEPT, _EFFORT = 12, 5, 1000
"""For each word: so many are compared with it, and so many stay. An inflected word has several true ones."""
_LEAST_LIKENESS = 0.6
"""Below it, chance likenesses are all that one finds."""
_COLUMN_BITS = 18
"""Room for the runs of letters in a large vocabulary."""
_FIRST_GUESS = {
    "always": -9.0,
    "spelling": 4.0,
    "sound": 2.0,
    "same": 0.5,
    "start": 1.0,
    "length": 0.5,
    "number": 2.0,
    "mark": 0.5,
    "name": 1.0,
    "rarer": -0.5,
    "commoner": -0.2,
    "frequency": 0.0,
    "behind_own_best": -4.0,
    "behind_other_best": -2.0,
}
"""Weights for the chance that a likeness is a translation, until sure pairs say what holds for these two languages."""
_HOLD, _STEPS = 1.0, 6
"""How firmly the weights keep to the first guess; and the steps of Newton's method, which needs few."""


class Lookalikes:
    def __init__(self, sides: tuple[Side, Side]) -> None:
        self.sides = sides
        spellings = [np.array([spelling_of(name) for name in side.words.names], object) for side in sides]
        sounds = [np.array([sound_of(one) if is_word(one) else one for one in own], object) for own in spellings]
        ends = _tried(*map(_runs_of_letters, spellings, sounds, strict=True))
        spelling, sound = (_likeness(one[0][ends[0]], one[1][ends[1]]) for one in (spellings, sounds))
        is_spelt = np.array([is_word(one) for one in spellings[0]])[ends[0]]
        likeness = (spelling + sound) / 2
        kept = np.where(is_spelt, likeness >= _LEAST_LIKENESS, spelling == 1)
        kept &= np.minimum(ranks_within(ends[0], likeness), ranks_within(ends[1], likeness)) < _KEPT
        self.ends = ends = ends[0][kept], ends[1][kept]
        first, second = spellings[0][ends[0]], spellings[1][ends[1]]
        shortest = np.minimum(*(np.fromiter(map(len, own), float) for own in (first, second)))
        is_number = np.array([one[0].isdigit() for one in first], bool)
        both_ways = {
            "always": np.ones(len(first)),
            "spelling": spelling[kept],
            "sound": sound[kept],
            "same": first == second,
            "start": cpdist(first, second, scorer=Prefix.similarity) / shortest,
            "length": np.log(shortest),
            "number": is_number,
            "mark": ~is_spelt[kept] & ~is_number,
            "name": np.minimum(sides[0].name_shares[ends[0]], sides[1].name_shares[ends[1]]),
        }
        self._signs = [self._signs_for(way, both_ways, likeness[kept]) for way in (0, 1)]

    def _signs_for(self, way: int, both_ways: dict[str, Floats], likeness: Floats) -> Floats:
        own, other = (np.log(self.sides[one].words.shares[self.ends[one]]) for one in (way, 1 - way))
        signs = both_ways | {
            "rarer": np.maximum(own - other, 0),
            "commoner": np.maximum(other - own, 0),
            "frequency": np.log(self.sides[way].words.counts[self.ends[way]]),
        }
        for name, words in ("behind_own_best", self.ends[way]), ("behind_other_best", self.ends[1 - way]):
            best = np.zeros(words.max(initial=0) + 1)
            np.maximum.at(best, words, likeness)
            signs[name] = best[words] - likeness
        return np.array([signs[name] for name in _FIRST_GUESS], np.float32).T

    def links(self, sure: Pairs, weights: Floats) -> Links:
        """With the chances that the sure pairs suggest."""
        vocabularies, size = (self.sides[0].words, self.sides[1].words), len(self.ends[0])
        found = Links(vocabularies, self.ends, (np.zeros(size), np.zeros(size))).hits(self.sides[0], sure)
        hits, chances = sums(found.links, weights[found.pairs], size), []
        for way, signs in enumerate(self._signs):
            own, other = vocabularies[way], vocabularies[1 - way]
            trials = (weights @ own.has[sure[way]])[self.ends[way]]
            by_luck = (other.counts / (self.sides[1 - way].size + 1))[self.ends[1 - way]]
            seen = trials > 0
            chances.append(expit(signs @ _fitted(signs[seen], hits[seen], trials[seen], by_luck[seen])))
        return Links(vocabularies, self.ends, (chances[0], chances[1]))


def _fitted(signs: Floats, hits: Floats, trials: Floats, by_luck: Floats) -> Floats:
    """A logistic regression in which a common word is also met by luck. A common word's trials count less each."""
    first = np.array(list(_FIRST_GUESS.values()))
    weights, importance = first.copy(), 1 / np.sqrt(np.maximum(trials, 1))
    for _ in range(_STEPS):
        chances = expit(signs @ weights)
        true_hits = hits * chances / (chances + (1 - chances) * by_luck)
        slope = signs.T @ (importance * (true_hits - trials * chances)) - _HOLD * (weights - first)
        curvature = (signs.T * (importance * (trials * chances * (1 - chances) + 0.02 * hits))) @ signs
        weights += np.linalg.solve(curvature + _HOLD * np.eye(len(first)), slope)
    return weights


def _likeness(first: np.ndarray, second: np.ndarray) -> Floats:
    return cpdist(first, second, scorer=Indel.normalized_similarity)


def _runs_of_letters(spellings: np.ndarray, sounds: np.ndarray) -> Sparse:
    """For each word, the runs of three letters in its spelling and of four in its sound."""
    rows, columns = [], []
    for words, size in (spellings, 3), (sounds, 4):
        points, lengths = code_points([f" {word} " for word in words])
        *_, hashes = rolling_hashes(points, size)
        owners = np.arange(len(words)).repeat(lengths)
        fits = np.arange(len(points)) + size <= lengths.cumsum()[owners]
        rows.append(owners[fits])
        columns.append((hashes[fits] >> np.uint64(64 - _COLUMN_BITS)).astype(np.intp))
    row, column = np.concatenate(rows), np.concatenate(columns)
    return table(1 / np.sqrt(np.bincount(row)[row]), row, column, (len(spellings), 2**_COLUMN_BITS))


def _tried(sources: Sparse, targets: Sparse) -> Pairs:
    backwards = Postings(sources).nearest(targets, _TRIED, _EFFORT)
    forwards = Postings(targets).nearest(sources, _TRIED, _EFFORT)
    return united(targets.shape[0], forwards, (backwards[1], backwards[0]))
