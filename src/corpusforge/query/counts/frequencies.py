"""Frequency lists of words and n-grams, with the number of texts and of authors that have each.

An occurrence becomes one number: its words' numbers and then its text's, as the digits. Texts are numbered author by
author, so after one sort the changes from one number to the next show new items, new texts and new authors.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.query.counts.measures import per_million
from corpusforge.query.counts.tables import Items, Table, highest_first
from corpusforge.query.index.lexicon import Flags, Lexicon
from corpusforge.query.scope import Scope
from corpusforge.query.time_limit import seconds_left

MAX_NGRAM = 10
"""Longer ones are repeated sentences, and each word takes more memory."""
NUMBERS_AT_ONCE = 12_000_000
"""Words of n-grams and their texts. A larger corpus is counted in several passes, each for a part of the alphabet."""
_KEY_BITS = 63
"""Those of a 64-bit integer, less its sign."""


class _Counted(NamedTuple):
    """A column for each item, in alphabetical order."""

    words: np.ndarray
    figures: np.ndarray
    """Its count, its texts and its authors."""


@dataclass
class FrequencyList:
    scope: Scope
    items: Items
    ngram: int = 1
    only: Flags | None = None
    """For each spelling, whether it is to be counted."""

    def __post_init__(self) -> None:
        if not 1 <= self.ngram <= MAX_NGRAM:
            raise CorpusforgeError(f"An n-gram has 1 to {MAX_NGRAM} words.")
        self._lexicon, authors = self.items.lexicon(self.scope.index), self.scope.index.authors
        if self.only is None and not self.items.punctuation:
            self.only = self._lexicon.are_words
        by_author = np.argsort(authors, kind="stable")
        self._text_numbers, self._authors = np.argsort(by_author).astype(np.int32), authors[by_author]

    def __len__(self) -> int:
        repeated, singles = self._repeated
        return len(repeated) + sum(singles)

    def rows(self, offset: int = 0) -> Iterator[Row]:
        """Commonest first."""
        repeated, singles = self._repeated
        yield from repeated.rows(offset)
        offset -= len(repeated)
        # Most n-grams occur once, and a large corpus has too many to hold. So they are counted again when wanted.
        for spellings, length in zip(self._passes, singles, strict=True):
            if length > max(offset, 0):
                counted = self._count(spellings)
                yield from self._table([_those(counted, counted.figures[0] == 1)]).rows(max(offset, 0))
            offset -= length

    @cached_property
    def _totals(self) -> np.ndarray:
        """How many words have each spelling or an earlier one, punctuation included."""
        return self.scope.counts(self.items.attribute, self.items.folding).cumsum()

    @cached_property
    def _passes(self) -> list[range]:
        """For each, the spellings with which its n-grams start."""
        size = self._totals[-1]
        count = max(ceil(size * (self.ngram + 2) / NUMBERS_AT_ONCE), 1)
        edges = {1, len(self._lexicon), *self._totals.searchsorted(size * np.arange(1, count) / count, "right")}
        return [range(start, stop) for start, stop in pairwise(sorted(edges))]

    @cached_property
    def _repeated(self) -> tuple[Table, list[int]]:
        """The items that occur more than once, and how many others each pass has."""
        kept, singles = [], []
        for counted in map(self._count, self._passes):
            kept.append(_those(counted, counted.figures[0] >= max(self.items.min_count, 2)))
            singles.append(int(np.count_nonzero(counted.figures[0] == 1)) if self.items.min_count <= 1 else 0)
        return self._table(kept), singles

    def _table(self, counted: list[_Counted]) -> Table:
        words, (counts, texts, authors) = (np.hstack(arrays) for arrays in zip(*counted, strict=True))
        shares = per_million(counts, self._totals[-1])
        columns = {"count": counts, "per_million": shares, "texts": texts, "authors": authors}
        return Table(partial(_ngrams, self._lexicon, words), columns, highest_first(counts))

    def _occurrences(self, first_words: range) -> list[np.ndarray]:
        """Their first words, their second words and so on, and their texts."""
        found = [[np.zeros(0, np.int32)] * (self.ngram + 1)]
        spellings = self._lexicon.numbers
        if self.only is not None:
            spellings = spellings * self.only.take(spellings)
        is_first = (spellings >= first_words.start) & (spellings < first_words.stop)
        for part, rows in self.scope.parts():
            words = part[self.items.attribute]
            places = np.flatnonzero(is_first.take(words) & (rows.all() or part.per_word(rows)))
            columns = [spellings.take(words.take(places + step, mode="clip")) for step in range(self.ngram)]
            is_whole = np.logical_and.reduce([column > 0 for column in columns])
            texts = self._text_numbers[part["row-text"]].repeat(np.diff(places.searchsorted(part["row-word"])))
            found.append([column[is_whole] for column in (*columns, texts)])
        return list(map(np.concatenate, zip(*found, strict=True)))

    def _count(self, first_words: range) -> _Counted:
        *words, texts = self._occurrences(first_words)
        if not len(texts):
            return _Counted(np.zeros((self.ngram, 0), np.int32), np.zeros((3, 0), np.int32))
        keys = _Keys(words[0], len(self._lexicon))
        for column in words[1:]:
            keys.append(column, len(self._lexicon))
        keys.append(texts, len(self._authors))
        keys.values.sort()
        # From here on, one entry for each item in each text.
        firsts = _starts_of_runs(keys.values)
        keys.values = keys.values.take(firsts)
        authors = self._authors.take(keys.pop())
        item_starts = _starts_of_runs(keys.values)
        is_new_author = np.append(True, authors[1:] != authors[:-1])
        is_new_author[item_starts] = True
        authors_so_far = np.cumsum(is_new_author & (authors > 0), dtype=np.int32)
        figures = [
            np.diff(firsts[item_starts], append=len(texts)),
            np.diff(item_starts, append=len(firsts)),
            np.diff(authors_so_far[item_starts[1:] - 1], prepend=0, append=authors_so_far[-1]),
        ]
        keys.values = keys.values.take(item_starts)
        last_words_first = [keys.pop() for _ in words[1:]]
        return _Counted(np.array([keys.values, *reversed(last_words_first)], np.int32), np.array(figures, np.int32))


def _ngrams(lexicon: Lexicon, words: np.ndarray, rows: np.ndarray) -> list[str]:
    return list(map(" ".join, zip(*map(lexicon.spellings, words[:, rows]), strict=True)))


def _those(counted: _Counted, wanted: Flags) -> _Counted:
    return _Counted(counted.words.compress(wanted, axis=1), counted.figures.compress(wanted, axis=1))


def _starts_of_runs(values: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.append(True, values[1:] != values[:-1]))


class _Keys:
    """Several columns as the digits of one, which sorts as they would."""

    def __init__(self, column: np.ndarray, size: int) -> None:
        self.values, self._bits = column.astype(np.int64), size.bit_length()
        self._digits: list[tuple[int, np.ndarray | None]] = []

    def append(self, column: np.ndarray, size: int) -> None:
        """Its numbers are below `size`. If they do not fit, the keys so far give way to their ranks."""
        seconds_left()
        bits, ranked = size.bit_length(), None
        if self._bits + bits > _KEY_BITS:
            ranked, self.values = np.unique(self.values, return_inverse=True)
            self._bits = len(ranked).bit_length()
        self.values <<= bits
        self.values |= column
        self._bits += bits
        self._digits.append((bits, ranked))

    def pop(self) -> np.ndarray:
        bits, ranked = self._digits.pop()
        column = self.values & (2**bits - 1)
        self.values >>= bits
        if ranked is not None:
            self.values = ranked.take(self.values)
        return column
