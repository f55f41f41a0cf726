"""Word vectors from untagged text. Words that keep the same company get alike ones, and so tend to share a tag."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.nlp.tagging.features import normalised
from corpusforge.nlp.tagging.spellings import Hashes, HashTable, Integers, hashes_of
from corpusforge.nlp.tagging.word_types import Floats, Sentences, numbered
from corpusforge.support.model_files import Arrays

_SIZE, _COMMON = 48, 500
"""A vector's length; and how many neighbours count as themselves, where rarer ones count by their ending."""
_MAX_WORDS = 200_000
"""The commonest. The others have too few neighbours to be worth their room in a model."""
_SCALE, _CAPITALS_SCALE = 2, 0.8
"""Against the other features, which are 1."""


@dataclass
class WordVectors:
    words: Hashes = field(default_factory=lambda: np.zeros(0, np.uint64))
    vectors: NDArray[np.float16] = field(default_factory=lambda: np.zeros((1, 0), np.float16))
    """The last row, of zeros, is for any other word."""

    @cached_property
    def _table(self) -> HashTable:
        return HashTable(self.words)

    def of(self, forms: Sequence[str]) -> Floats:
        places = self._table.places(hashes_of(normalised(forms))) if len(self.words) else [-1] * len(forms)
        return self.vectors[places].astype(np.float32)

    def saved(self) -> Arrays:
        return {"words": self.words, "vectors": self.vectors}

    @classmethod
    def learn(cls, sentences: Sentences) -> WordVectors:
        forms, form_numbers = numbered(form for sentence in sentences for form in ("", *sentence))
        words, word_numbers = numbered(normalised(forms))
        tokens = word_numbers[form_numbers]
        counts = np.bincount(tokens)
        company = _reduced(_company(words, tokens, counts), counts) * (counts / (counts + 2))[:, None]
        vectors = np.hstack([_SCALE * company, _CAPITALS_SCALE * _capitals(forms, form_numbers, tokens, counts)])
        kept = np.argsort(-counts, kind="stable")[:_MAX_WORDS]
        hashes, order = np.unique(hashes_of(words)[kept], return_index=True)
        return cls(hashes, np.vstack([vectors[kept[order]], np.zeros(vectors.shape[1])]).astype(np.float16))


def unit_rows(matrix: csr_array) -> csr_array:
    return csr_array(matrix.multiply(1 / np.sqrt((matrix * matrix).sum(axis=1) + 1e-9)[:, None]))


def _company(words: list[str], tokens: Integers, counts: Integers) -> csr_array:
    """Each word's positive pointwise mutual information with what stands to its left and to its right."""
    common = set(np.argsort(-counts, kind="stable")[:_COMMON].tolist())
    kinds, kind = numbered(word if number in common else f"… {word[-2:]}" for number, word in enumerate(words))
    sides = np.concatenate([kind[np.roll(tokens, 1)], kind[np.roll(tokens, -1)] + len(kinds)])
    pairs = csr_array((np.ones(len(sides)), (np.tile(tokens, 2), sides)), (len(words), 2 * len(kinds))).tocoo()
    smoothed = pairs.sum(axis=0) ** 0.75  # As in word2vec, or rare neighbours would outweigh all.
    information = np.log(pairs.data * smoothed.sum() / (2 * counts[pairs.row] * smoothed[pairs.col]))
    return unit_rows(csr_array((np.maximum(information, 0), pairs.coords), pairs.shape))


def _reduced(company: csr_array, counts: Integers) -> Floats:
    from scipy.sparse.linalg import svds

    weighted = company.multiply(np.log1p(counts)[:, None])
    size = min(_SIZE, min(company.shape) - 1)
    vectors = company @ svds(weighted, size, rng=0)[2].T
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _capitals(forms: list[str], form_numbers: Integers, tokens: Integers, counts: Integers) -> NDArray[np.bool_]:
    """How a word is written elsewhere, and how often: a name seldom stands in lower case."""
    is_lower = np.array(list(map(str.islower, forms)))[form_numbers]
    is_title = np.array(list(map(str.istitle, forms)))[form_numbers]
    lower, capitalised = np.bincount(tokens, is_lower), np.bincount(tokens, is_title & np.roll(is_lower, 1))
    is_repeated = counts > 1
    case = [lower > 0, lower > 2, capitalised > 1, (lower == 0) & is_repeated, (capitalised > lower) & is_repeated]
    return np.column_stack([*case, ~is_repeated, counts > 5, counts > 30])
