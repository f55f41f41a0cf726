"""A batch seen in several ways: as character n-grams of each length, as words, and as pairs of words.

Unlike a batch's own features, the n-grams run across words and keep capitals, figures and punctuation. National
varieties differ in those too.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from corpusforge.nlp.lid.batch import Batch
from corpusforge.nlp.text.ngrams import code_points, rolling_hashes

_CHARACTERS, _WORDS = 5, 2
"""The longest n-grams. Longer ones added nothing in cross-validation."""
VIEWS = _CHARACTERS + _WORDS
_HALF = np.uint64(32)
"""A key has an n-gram's hash in its upper half and a text's number in its lower, so one sort orders both."""


class View(NamedTuple):
    hashes: NDArray[np.uint32]
    """Of the n-grams that occur, in rising order."""
    presence: csc_array
    """A row per text and a column per hash: 1 if the text has it, however often."""


def views_of(batch: Batch) -> Iterator[View]:
    yield from _ngram_views(*code_points([f" {' '.join(text.split())} " for text in batch.texts]), _CHARACTERS)
    words = np.fromiter(map(crc32, map(str.encode, chain.from_iterable(batch.words))), np.uint32)
    yield from _ngram_views(words, batch.lengths, _WORDS)


def _ngram_views(units: NDArray[np.uint32], lengths: NDArray[np.int64], longest: int) -> Iterator[View]:
    owners = np.repeat(np.arange(len(lengths), dtype=np.uint64), lengths)
    left = np.repeat(lengths.cumsum(), lengths) - np.arange(len(units))
    for size, hashes in enumerate(rolling_hashes(units, longest), 1):
        keys = np.sort((hashes >> _HALF << _HALF | owners)[left >= size])
        keys = keys[_firsts(keys)]
        found, rows = (keys >> _HALF).astype(np.uint32), keys.astype(np.int32)
        starts = _firsts(found)
        columns = (np.ones(len(rows), np.float32), rows, np.append(starts, len(rows)).astype(np.int32))
        yield View(found[starts], csc_array(columns, (len(lengths), len(starts))))


def _firsts(ordered: NDArray[np.uint64] | NDArray[np.uint32]) -> NDArray[np.intp]:
    """Where each run of equal values starts."""
    is_first = np.ones(len(ordered), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_first)
