"""The odds that two sounds correspond: first from their features, then from how often they meet in cognates."""

import numpy as np

from corpusforge.atlas.tables import Floats
from corpusforge.atlas.words.lists import GAP, Integers, WordList
from corpusforge.atlas.words.sounds import feature_distances

_FOR_FEATURE, _FOR_IDENTITY, _FOR_ANY = 0.7, 0.7, 0.02
"""The log odds lost by a differing feature and gained by being the same sound, and the odds left to any two sounds."""
_FOR_GAP, _BEST_GAP = -1.5, -0.1
"""The log odds of a gap: about one column in five has one. However regular a loss is, it never scores as a match."""
_BALANCING_ROUNDS = 10
"""By then the odds no longer move."""


def odds_from_features(words: WordList, codes: Integers) -> Floats:
    """How much likelier two sounds are to meet in cognates than by chance, if sounds are as common as in `codes`."""
    distances = feature_distances(words.sounds)
    odds = np.exp(_FOR_IDENTITY * np.eye(len(distances)) - _FOR_FEATURE * distances) + _FOR_ANY
    shares = np.bincount(codes[codes != GAP], minlength=len(distances)) / (codes != GAP).sum()
    for _ in range(_BALANCING_ROUNDS):  # Against a random sound, each sound's mean odds must be 1.
        excess = np.sqrt(odds @ shares)
        odds /= np.outer(excess, excess)
    odds[GAP, :] = odds[:, GAP] = 1
    return odds


def learnt_odds(odds: Floats, counts: Floats, doubt: float) -> Floats:
    """The odds, moved toward the counts. `doubt` is the number of meetings that weigh as much as the old odds.

    Both arrays have a table for each fold of the concepts. A fold's odds are learnt from the other folds, so that no
    pair of words is evidence for itself.
    """
    seen = counts.sum(axis=0) - counts
    expected = odds * seen.sum(axis=2, keepdims=True) * seen.sum(axis=1, keepdims=True)
    expected *= seen.sum(axis=(1, 2), keepdims=True) / np.maximum(expected.sum(axis=(1, 2), keepdims=True), 1e-9)
    return odds * (seen + doubt) / (expected + doubt)


def scores_from(odds: Floats) -> Floats:
    """Log odds, with the cost of gaps."""
    scores = np.log(odds)
    scores[..., GAP, :] = np.minimum(scores[..., GAP, :] + _FOR_GAP, _BEST_GAP)
    scores[..., :, GAP] = np.minimum(scores[..., :, GAP] + _FOR_GAP, _BEST_GAP)
    return scores
