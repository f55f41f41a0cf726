"""A batch of texts as counts of words, and words as hashed character n-grams."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.nlp.text.characters import LETTER, URL, script
from corpusforge.nlp.text.ngrams import code_points, rolling_hashes
from corpusforge.nlp.text.unspaced import with_spaces

type Scores = NDArray[np.float32]
type Labels = NDArray[np.intp]
# vilatge, or ọ̀rọ̀ with its marks
WORD = re.compile(f"{LETTER}++")
# What is in no language: https://a.example/b, @kari, RT, URL12, &amp;, and our own masks
NOISE = re.compile(
    rf"{URL}[!-~À-ɏ]*+|@[A-Za-z0-9_.À-ɏ-]++|\bRT\b|\bURL\d*\b|&\w{{2,6}};"
    r"|\bip-[0-9a-f]{10}|hidden(?=@)|PHONE_NUMBER|COORDINATES|REMOVED_[A-Z]++"
)
_SIGNS_OF_NOISE = ("@", "://", "www.", ".com/", "RT", "URL", "&", "ip-", "PHONE_", "COORD", "REMOVED_")
"""Looking for these takes a tenth of the time that the pattern does."""
NGRAMS = range(2, 6)
"""Single letters tell little, and six are mostly whole words."""
_BUCKET_BITS = 24
"""Few n-grams of a language then share a bucket."""
BUCKETS = 1 << _BUCKET_BITS
_WORD_WEIGHT, _USUAL_FEATURES = 4, 20
"""A whole word counts as so many n-grams, and a word of five letters has about so many features."""
_MIN_LETTERS = 3
"""Fewer are in no language, outside Chinese and Korean."""


def readable(text: str) -> str:
    """The text without links and handles, which are in no language, and with styled letters as plain ones."""
    text = unicodedata.normalize("NFKC", text)
    return NOISE.sub(" ", text) if any(map(text.__contains__, _SIGNS_OF_NOISE)) else text


def word_features(words: Sequence[str]) -> tuple[NDArray[np.int32], csr_array]:
    """The buckets that occur, and a row per word with those as columns.

    A row has the word's n-grams and the word itself, weighted so that long words do not drown short ones.
    """
    points, lengths = code_points([f" {word} " for word in words])
    ends = lengths.cumsum()
    left = np.repeat(ends, lengths) - np.arange(len(points))
    owner = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    shift = np.uint64(64 - _BUCKET_BITS)
    rows, columns = [], []
    for size, hashes in enumerate(rolling_hashes(points, NGRAMS[-1]), 1):
        if size in NGRAMS:
            rows.append(owner[left >= size])
            columns.append((hashes[left >= size] >> shift).astype(np.int32))
    rows.append(np.arange(len(words), dtype=np.int32))
    columns.append(np.fromiter((crc32(word.encode()) % BUCKETS for word in words), np.int32, len(words)))
    row = np.concatenate(rows)
    weights = np.ones(len(row), np.float32)
    weights[len(row) - len(words) :] = _WORD_WEIGHT
    weights /= np.sqrt(np.bincount(row, weights) * _USUAL_FEATURES)[row]
    buckets, places = np.unique(np.concatenate(columns), return_inverse=True)
    return buckets, csr_array((weights, (row, places.astype(np.int32))), shape=(len(words), len(buckets)))


class Batch:
    def __init__(self, texts: Sequence[str], *, are_readable: bool = False) -> None:
        self.texts = list(texts if are_readable else map(readable, texts))
        self.opinions: dict[int, Scores] = {}
        """What each identifier has said of it."""

    def __len__(self) -> int:
        return len(self.texts)

    def part(self, rows: Labels) -> Batch:
        part = Batch([self.texts[row] for row in rows.tolist()], are_readable=True)
        part.words = [self.words[row] for row in rows.tolist()]
        return part

    @cached_property
    def words(self) -> list[list[str]]:
        return [WORD.findall(text.lower()) for text in self.texts]

    @cached_property
    def spaced(self) -> Batch:
        """The same texts with spaces between the words of every script. As a rule, this very batch."""
        texts = list(map(with_spaces, self.texts))
        return self if texts == self.texts else Batch(texts)

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return np.fromiter(map(len, self.words), np.int64, len(self))

    @cached_property
    def scripts(self) -> list[str | None]:
        """Each text's writing system, by three of its words; None when there is too little text to judge."""
        return [_main_script(words) for words in self.words]

    @cached_property
    def counted(self) -> tuple[list[str], csr_array]:
        """The vocabulary, and how often each text has each word."""
        numbers: defaultdict[str, int] = defaultdict()
        numbers.default_factory = numbers.__len__
        flat = np.fromiter(map(numbers.__getitem__, chain.from_iterable(self.words)), np.int32)
        starts = np.concatenate([[0], self.lengths.cumsum()]).astype(np.int32)
        return list(numbers), csr_array((np.ones(len(flat), np.float32), flat, starts), (len(self), len(numbers)))

    @cached_property
    def ngrams(self) -> tuple[NDArray[np.int32], csr_array]:
        """The buckets that occur, and the vocabulary's features with those buckets as columns."""
        return word_features(self.counted[0])

    @cached_property
    def features(self) -> csr_array:
        """A row per text, with the columns of `ngrams`."""
        return self.counted[1] @ self.ngrams[1]

    @cached_property
    def mass(self) -> Scores:
        """Each text's total weight of features: about its number of words."""
        return np.maximum(self.counted[1] @ self.ngrams[1].sum(axis=1), np.float32(0.5))


def _main_script(words: list[str]) -> str | None:
    if not words:
        return None
    first, middle, last = script(words[0][0]), script(words[len(words) // 2][0]), script(words[-1][0])
    if sum(map(len, words[:_MIN_LETTERS])) < _MIN_LETTERS and first not in ("Han", "Hangul"):
        return None
    return first if first == last else middle


def by_label(labels: Labels, size: int, rows: csr_array) -> csr_array:
    """Add up the rows of each label. A label of -1 leaves its row out."""
    chosen = np.flatnonzero(labels >= 0)
    return csr_array((np.ones(len(chosen), np.float32), (labels[chosen], chosen)), (size, len(labels))) @ rows


def log_softmax(scores: Scores) -> Scores:
    scores = scores - scores.max(axis=1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
    return scores
