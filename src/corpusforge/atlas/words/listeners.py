"""The two light listeners. Like every listener, each learns from one variety's words and has never heard another."""

from collections.abc import Callable

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from corpusforge.atlas.tables import Floats
from corpusforge.atlas.words.aligning import align_pairs
from corpusforge.atlas.words.correspondences import odds_from_features, scores_from
from corpusforge.atlas.words.lists import GAP, Integers, WordList
from corpusforge.support.streams import batches

_HEARD_AT_ONCE = 200
"""Words, so that long lists need little memory."""
Listener = Callable[[Integers], Floats]
"""From words that are heard, to how strongly each calls up the meaning of each of the listener's own words."""
Training = Callable[[WordList, Integers], Listener]
"""From a list and the words in it that a listener knows, to that listener."""


def train_aligning_listener(words: WordList, own: Integers) -> Listener:
    """It remembers its words, and learns which sounds and endings are common: those say less than rare ones."""
    tables = scores_from(odds_from_features(words, words.codes[own]))[None]
    weights = (words.codes != GAP).astype(float)
    weights[own] = words.weights[own]

    def scores(first: Integers, second: Integers) -> Floats:
        pairs, zeros = np.column_stack([first, second]), np.zeros(len(first), np.int64)
        measures, _ = align_pairs(words.codes, weights, words.lengths, pairs, tables, zeros, zeros.astype(float))
        return measures[:, 0]

    at_best = scores(own, own)

    def listen(heard: Integers) -> Floats:
        pairs = ((np.repeat(some, len(own)), np.tile(own, len(some))) for some in batches(heard, _HEARD_AT_ONCE))
        found = np.concatenate([scores(*pair) for pair in pairs]).reshape(len(heard), len(own))
        # As a share of what the two words score with themselves, or long words would always win.
        return 2 * found / (scores(heard, heard)[:, None] + at_best)

    return listen


def train_editing_listener(words: WordList, own: Integers) -> Listener:
    """The field's usual baseline: a word is as near as it needs few edits for its length, whichever the sounds."""
    known = [words.entries[word].segments for word in own]

    def listen(heard: Integers) -> Floats:
        said = [words.entries[word].segments for word in heard]
        return cdist(said, known, scorer=Levenshtein.normalized_similarity, dtype=np.float64)

    return listen
