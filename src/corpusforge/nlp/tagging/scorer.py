"""A linear model that scores each token from its own and its neighbours' features. Tags and features both use one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.model.records import Row
from corpusforge.nlp.tagging.combinations import BITS, NEIGHBOURS, combinations, neighbours_in
from corpusforge.nlp.tagging.dictionary import Dictionary
from corpusforge.nlp.tagging.features import Found, describe
from corpusforge.nlp.tagging.spellings import Hashes, HashTable, Integers
from corpusforge.nlp.tagging.vectors import WordVectors
from corpusforge.nlp.tagging.word_types import Floats, Sentences, lengths_of, numbered
from corpusforge.support.model_files import Arrays


class Weights(NamedTuple):
    """A row for each feature. Those for neighbours have a set of columns for each offset."""

    own: Floats
    context: Floats
    combined: Floats
    own_vector: Floats
    context_vector: Floats


class Encoded(NamedTuple):
    """The features of some words, a row for each. A last row stands for a sentence's edge."""

    own: csr_array
    context: csr_array
    vectors: Floats


def one_hot(columns: NDArray[np.int32]) -> csr_array:
    starts = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    return csr_array((np.ones(columns.size, np.float32), columns.ravel(), starts), (len(columns), 1 << BITS))


def window_sums(words: Encoded, combined: csr_array, weights: Weights, tokens: Integers, around: Integers) -> Floats:
    """`tokens` has each token's row in `words`, and `around` its neighbours' rows."""
    own, context = words.own @ weights.own, words.context @ weights.context
    if words.vectors.size:
        own += words.vectors @ weights.own_vector
        context += words.vectors @ weights.context_vector
    scores = combined @ weights.combined
    scores += own.take(tokens, axis=0)
    by_offset = context.reshape(-1, own.shape[1])
    for offset, rows in enumerate(around):
        scores += by_offset.take(rows * len(NEIGHBOURS) + offset, axis=0)
    return scores


def _matrix(found: Found, table: HashTable, shape: tuple[int, int]) -> csr_array:
    columns = table.places(found.features)
    known = np.flatnonzero(columns >= 0)
    return csr_array((np.ones(len(known), np.float32), (found.words[known], columns[known])), shape)


@dataclass
class Scorer:
    own_features: Hashes
    context_features: Hashes
    """Both are in order. The first context feature, 0, stands for a sentence's edge."""
    dictionary: Dictionary
    vectors: WordVectors
    weights: Weights

    def __post_init__(self) -> None:
        self._own, self._context = HashTable(self.own_features), HashTable(self.context_features)

    def encode(self, forms: Sequence[str]) -> Encoded:
        own, context = describe(forms)
        context = Found(np.append(context.words, len(forms)), np.append(context.features, np.uint64(0)))
        vectors = self.vectors.of(forms)
        return Encoded(
            _matrix(own, self._own, (len(forms) + 1, len(self.own_features))),
            _matrix(context, self._context, (len(forms) + 1, len(self.context_features))),
            np.vstack([vectors, np.zeros(vectors.shape[1], np.float32)]),
        )

    def scores(self, sentences: Sentences) -> Floats:
        """A row for each token of the sentences."""
        forms, tokens = numbered(chain.from_iterable(sentences))
        lengths = lengths_of(sentences)
        neighbours = neighbours_in(lengths)
        combined = one_hot(combinations(self.dictionary.attributes(forms)[tokens], lengths, neighbours))
        around = np.append(tokens, len(forms))[neighbours]
        return window_sums(self.encode(forms), combined, self.weights, tokens, around)

    def saved(self) -> tuple[Row, Arrays]:
        """Without the vectors, which several scorers share."""
        features = {"own_features": self.own_features, "context_features": self.context_features}
        halved = {name: table.astype(np.float16) for name, table in self.weights._asdict().items()}  # Precise enough.
        return {"dictionary": self.dictionary.entries}, features | halved

    @classmethod
    def loaded(cls, header: Row, arrays: Arrays, vectors: WordVectors) -> Scorer:
        weights = Weights(*(arrays[name].astype(np.float32) for name in Weights._fields))
        return cls(
            arrays["own_features"], arrays["context_features"], Dictionary(header["dictionary"]), vectors, weights
        )
