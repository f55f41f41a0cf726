"""The two light listeners. Like every listener, each learns from one variety's words and has never heard another."""

from collections.abc import Callable

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from corpusforge.atlas.tables import Floats
from corpusforge.atlas.words.aligning import align_pairs, scores_against
from corpusforge.atlas.words.correspondences import odds_from_features, scores_from
from corpusforge.atlas.words.lists import GAP, Integers, WordList
from corpusforge.support.streams import batches

_SIDE_BY_SIDE = 128
"""Own words that a heard word is aligned with at once. The tables for more would not fit the processor's cache."""
type Listener = Callable[[Integers], Floats]
"""From words that are heard, to how strongly each calls up the meaning of each of the listener's own words."""
type Training = Callable[[WordList, Integers], Listener]
"""From a list and the words in it that a listener knows, to that listener."""


def train_aligning_listener(words: WordList, own: Integers) -> Listener:
    """It remembers its words, and learns which sounds and endings are common: those say less than rare ones."""
    tables = scores_from(odds_from_features(words, words.codes[own]))[None]
    weights = (words.codes != GAP).astype(float)
    weights[own] = words.weights[own]

    def with_themselves(some: Integers) -> Floats:
        pairs, zeros = np.column_stack([some, some]), np.zeros(len(some), np.int64)
        measures, _ = align_pairs(words.codes, weights, words.lengths, pairs, tables, zeros, zeros.astype(float))
        return measures[:, 0]

    at_best, lengths = with_themselves(own), words.lengths[own]
    groups = [
        places for length in np.unique(lengths) for places in batches(np.flatnonzero(lengths == length), _SIDE_BY_SIDE)
    ]

    def listen(heard: Integers) -> Floats:
        found = np.empty((len(heard), len(own)))
        for places in groups:
            found[:, places] = scores_against(words.codes, weights, words.lengths, heard, own[places], tables[0])
        # As a share of what the two words score with themselves, or long words would always win.
        return 2 * found / (with_themselves(heard)[:, None] + at_best)

    return listen


def train_editing_listener(words: WordList, own: Integers) -> Listener:
    """The field's usual baseline: a word is as near as it needs few edits for its length, whichever the sounds."""
    known = [words.entries[word].segments for word in own]

    def listen(heard: Integers) -> Floats:
        said = [words.entries[word].segments for word in heard]
        return cdist(said, known, scorer=Levenshtein.normalized_similarity, dtype=np.float64)

    return listen
