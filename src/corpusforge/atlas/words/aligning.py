"""Align words under a table of scores for their sounds, whose first row and column are for gaps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit

from corpusforge.atlas.tables import Floats
from corpusforge.atlas.words.lists import GAP, Integers

NOTHING = -1
"""In a column of an alignment, the place of a word that has no sound there."""
_BOTH, _FIRST_ONLY, _SECOND_ONLY = 0, 1, 2
_AT_EDGE = 0.3
"""The share of a gap's cost that counts at a word's ends, where affixes come and go."""
_FADING = 0.5
"""In the score of an alignment's beginning, each column counts this much of the one before."""


@njit(cache=True)
def _workspace(longest: int) -> Any:
    """For `_align`: the table that `_fill` fills, for one second word, and the alignment's columns."""
    size = longest + 1
    return np.empty((size, size, 1)), np.empty((size, size, 1), np.int32), np.empty((2 * size, 2), np.int64)


@njit(cache=True, inline="always")
def _fill(
    first: Any, second: Any, first_weights: Any, second_weights: Any, scores: Any, totals: Any, steps: Any
) -> None:
    """The best score and the last step, for each beginning of the first word with each beginning of the second.

    Several second words of one length can go side by side, in the last axis of the last four arrays. The innermost
    loops run along that axis, so the processor works on several words at once. An `if` in them would prevent that,
    so a better step takes over by having a higher number.
    """
    words = range(second_weights.shape[1])
    for i in range(len(first) + 1):
        for j in range(len(second) + 1):
            if i and j:
                sound, other, weight = first[i - 1], second[j - 1], first_weights[i - 1]
                for word in words:
                    gain = (weight + second_weights[j - 1, word]) / 2 * scores[sound, other, word]
                    totals[i, j, word], steps[i, j, word] = totals[i - 1, j - 1, word] + gain, _BOTH
            else:
                for word in words:
                    totals[i, j, word], steps[i, j, word] = -np.inf if i or j else 0.0, _BOTH
            if i:
                gain = first_weights[i - 1] * (1 if 0 < j < len(second) else _AT_EDGE) * scores[first[i - 1], GAP, 0]
                for word in words:
                    total, best = totals[i - 1, j, word] + gain, totals[i, j, word]
                    steps[i, j, word] = max(steps[i, j, word], _FIRST_ONLY * (total > best))
                    totals[i, j, word] = max(best, total)
            if j:
                other, share = second[j - 1], 1 if 0 < i < len(first) else _AT_EDGE
                for word in words:
                    gain = second_weights[j - 1, word] * share * scores[GAP, other, word]
                    total, best = totals[i, j - 1, word] + gain, totals[i, j, word]
                    steps[i, j, word] = max(steps[i, j, word], _SECOND_ONLY * (total > best))
                    totals[i, j, word] = max(best, total)


@njit(cache=True)
def _align(first: Any, second: Any, first_weights: Any, second_weights: Any, scores: Any, workspace: Any) -> Any:
    """The best alignment's score, and its columns as places in the two words. They last until the next call."""
    totals, steps, columns = workspace
    _fill(first, second, first_weights, second_weights[:, None], scores[:, :, None], totals, steps)
    i, j, start = len(first), len(second), len(columns)
    while i or j:
        step = steps[i, j, 0]
        start -= 1
        columns[start, 0] = NOTHING if step == _SECOND_ONLY else i - 1
        columns[start, 1] = NOTHING if step == _FIRST_ONLY else j - 1
        i -= step != _SECOND_ONLY
        j -= step != _FIRST_ONLY
    return totals[len(first), len(second), 0], columns[start:]


@njit(cache=True)
def scores_against(codes: Any, weights: Any, lengths: Any, firsts: Any, seconds: Any, scores: Any) -> Any:
    """The best alignment's score for each of the first words with each of the second, which are equally long."""
    length = lengths[seconds[0]]
    # Each second word is spelt 1, 2, 3 and so on, under a table of its own with its sounds' scores in that order.
    places, tables = np.arange(1, length + 1), np.empty((len(scores), length + 1, len(seconds)))
    for word, second in enumerate(seconds):
        tables[:, GAP, word], tables[:, 1:, word] = scores[:, GAP], scores[:, codes[second, :length]]
    their_weights, shape = weights[seconds, :length].T.copy(), (codes.shape[1] + 1, length + 1, len(seconds))
    totals, steps, found = np.empty(shape), np.empty(shape, np.int32), np.empty((len(firsts), len(seconds)))
    for row, first in enumerate(firsts):
        _fill(codes[first, : lengths[first]], places, weights[first], their_weights, tables, totals, steps)
        found[row] = totals[lengths[first], length]
    return found


@njit(cache=True)
def align_pairs(codes: Any, weights: Any, lengths: Any, pairs: Any, tables: Any, table_of: Any, beliefs: Any) -> Any:
    """Align each pair of words under its own one of the tables.

    Returns three measures for each pair: its score, its score for each sound, and the score of its beginning. Also
    returns how often each sound met each other under each table, where a pair counts as much as its belief.
    """
    workspace = _workspace(codes.shape[1])
    measures, counts = np.zeros((len(pairs), 3)), np.zeros(tables.shape)
    for number in range(len(pairs)):
        a, b, table = pairs[number, 0], pairs[number, 1], table_of[number]
        first, second = codes[a, : lengths[a]], codes[b, : lengths[b]]
        score, columns = _align(first, second, weights[a], weights[b], tables[table], workspace)
        beginning, share = 0.0, 1.0
        for place in range(len(columns)):
            i, j = columns[place, 0], columns[place, 1]
            if i == NOTHING:
                sound, other, weight = GAP, second[j], weights[b, j]
            elif j == NOTHING:
                sound, other, weight = first[i], GAP, weights[a, i]
            else:
                sound, other, weight = first[i], second[j], (weights[a, i] + weights[b, j]) / 2
            counts[table, sound, other] += beliefs[number] * weight
            beginning += share * weight * tables[table, sound, other]
            share *= _FADING
        measures[number, 0] = score
        measures[number, 1] = 2 * score / (weights[a].sum() + weights[b].sum())
        measures[number, 2] = beginning
    return measures, counts


def align_together(words: Sequence[Integers], scores: Floats) -> Integers:
    """A row for each word, with the place of its sound in each column. Each is aligned to all longer ones at once."""
    order = sorted(range(len(words)), key=lambda number: -len(words[number]))
    places = np.full((len(words), len(words[order[0]])), NOTHING)
    places[order[0]] = np.arange(places.shape[1])
    totals = scores[words[order[0]]]  # For each column, its sounds' scores against every sound.
    for done, number in enumerate(order[1:], 1):
        word, width = words[number], places.shape[1]
        profile = np.vstack([scores[GAP], totals / done])
        workspace = _workspace(max(width, len(word)))
        _, columns = _align(np.arange(1, width + 1), word, np.ones(width), np.ones(len(word)), profile, workspace)
        old, new = columns.T
        # NOTHING is -1, so it picks what is appended here.
        places = np.column_stack([places, np.full(len(words), NOTHING)])[:, old]
        places[number] = new
        added = np.where(new[:, None] == NOTHING, 0, scores[word[new]])
        totals = np.vstack([totals, np.zeros(len(scores))])[old] + added
    return places
