"""Features that combine neighbouring words, their capitals, and the tags that the training data gives them."""

import numpy as np
from numpy.typing import NDArray

from corpusforge.nlp.tagging.dictionary import CASE, KNOWN, LOWER, RELATIVE, STYLE, SUFFIX, UPPER, VARIANT, WORD
from corpusforge.nlp.tagging.spellings import BASE, Hashes, Integers

BITS = 17
"""Of a combination's hash: room for those of a treebank, in a model of a few megabytes."""
NEIGHBOURS = (-2, -1, 1, 2)
"""The offsets of the tokens whose features count too."""
_STYLES = (0.01, 0.3, 0.6)
"""Shares of capitalised words that part sentences in lower case, ordinary ones, those full of names, and headlines."""
_COMBINATIONS = [
    [(0, WORD), (-1, WORD)],
    [(0, WORD), (1, WORD)],
    [(0, CASE), (-1, CASE), (1, CASE)],
    [(0, CASE), (0, STYLE)],
    [(0, CASE), (0, KNOWN)],
    [(0, KNOWN)],
    [(0, RELATIVE)],
    [(0, VARIANT)],
    [(0, VARIANT), (1, KNOWN)],
    [(-1, VARIANT)],
    [(1, VARIANT)],
    [(-1, KNOWN)],
    [(1, KNOWN)],
    [(2, KNOWN)],
    [(0, KNOWN), (1, KNOWN)],
    [(0, KNOWN), (-1, KNOWN)],
    [(0, WORD), (1, KNOWN)],
    [(0, WORD), (-1, KNOWN)],
    [(0, SUFFIX), (-1, WORD)],
    [(0, KNOWN), (-1, WORD)],
    [(0, SUFFIX), (-1, SUFFIX)],
    [(0, SUFFIX), (1, SUFFIX)],
]
"""Each is a feature, made of attributes of the tokens at these offsets."""


def neighbours_in(lengths: Integers) -> Integers:
    """For each offset and token, the neighbour's place; past the sentence's edge, the place after the last token."""
    total = lengths.sum()
    places, ends = np.arange(total), np.repeat(lengths.cumsum(), lengths)
    shifted = places + np.array(NEIGHBOURS)[:, None]
    return np.where((shifted >= ends - np.repeat(lengths, lengths)) & (shifted < ends), shifted, total)


def combinations(attributes: Hashes, lengths: Integers, neighbours: Integers) -> NDArray[np.int32]:
    """For each token, a hashed feature for each combination."""
    columns = np.zeros((attributes.shape[1], len(attributes) + 1), np.uint64)
    columns[:, :-1] = attributes.T
    sentence = np.repeat(np.arange(len(lengths)), lengths)
    cases = columns[CASE, :-1]
    capitalised = np.bincount(sentence, cases <= UPPER) / np.maximum(np.bincount(sentence, cases <= LOWER), 1)
    columns[STYLE, :-1] = np.digitize(capitalised, _STYLES)[sentence]
    seeds = np.arange(1, len(_COMBINATIONS) + 1, dtype=np.uint64) << np.uint64(40)
    hashes = seeds[:, None].repeat(len(sentence), axis=1)
    for row, parts in zip(hashes, _COMBINATIONS, strict=True):
        for offset, attribute in parts:
            row += columns[attribute][neighbours[NEIGHBOURS.index(offset)] if offset else slice(-1)]
            row *= np.uint64(BASE)
    hashes >>= np.uint64(64 - BITS)
    return hashes.astype(np.int32).T
