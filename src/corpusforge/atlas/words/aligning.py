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
    size = longest + 1
    return np.empty((size, size)), np.empty((size, size), np.int8), np.empty((2 * size, 2), np.int64)


@njit(cache=True)
def _align(first: Any, second: Any, first_weights: Any, second_weights: Any, scores: Any, workspace: Any) -> Any:
    """The best alignment's score, and its columns as places in the two words. They last until the next call."""
    totals, steps, columns = workspace
    for i in range(len(first) + 1):
        for j in range(len(second) + 1):
            best, step = (-np.inf if i or j else 0.0), _BOTH
            if i and j:
                weight = (first_weights[i - 1] + second_weights[j - 1]) / 2
                best = totals[i - 1, j - 1] + weight * scores[first[i - 1], second[j - 1]]
            if i:
                weight = first_weights[i - 1] * (1 if 0 < j < len(second) else _AT_EDGE)
                total = totals[i - 1, j] + weight * scores[first[i - 1], GAP]
                if total > best:
                    best, step = total, _FIRST_ONLY
            if j:
                weight = second_weights[j - 1] * (1 if 0 < i < len(first) else _AT_EDGE)
                total = totals[i, j - 1] + weight * scores[GAP, second[j - 1]]
                if total > best:
                    best, step = total, _SECOND_ONLY
            totals[i, j], steps[i, j] = best, step
    i, j, start = len(first), len(second), len(columns)
    while i or j:
        step = steps[i, j]
        start -= 1
        columns[start, 0] = NOTHING if step == _SECOND_ONLY else i - 1
        columns[start, 1] = NOTHING if step == _FIRST_ONLY else j - 1
        i -= step != _SECOND_ONLY
        j -= step != _FIRST_ONLY
    return totals[len(first), len(second)], columns[start:]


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
