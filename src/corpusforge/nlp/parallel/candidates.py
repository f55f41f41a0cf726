"""The few pairs of sentences that are worth weighing."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import hstack

from corpusforge.nlp.parallel.arrays import Integers, Sparse, slices_of, table
from corpusforge.nlp.parallel.links import Links
from corpusforge.nlp.parallel.neighbours import Pairs, Postings
from corpusforge.nlp.parallel.side import NO_ARTICLE, Side

_ANYWHERE, _IN_ITS_ARTICLE = 8, 3
"""For each sentence. More seldom find another translation."""
_EFFORT = 3000
"""Sentences that one sentence is compared with, about. It keeps the time in step with the size of the files."""
_TOKENS_AT_ONCE = 100_000
"""Each stands for a dozen words that its translation may have."""


class Candidates:
    def __init__(self, sides: tuple[Side, Side]) -> None:
        self._sides = sides
        self._words = [_words_and_stems(side) for side in sides]
        self._postings = list(map(Postings, self._words))

    def under(self, all_links: Sequence[Links]) -> Iterator[Pairs]:
        """`all_links` are those between words, and those between stems."""
        for way, side in enumerate(self._sides):
            for part in slices_of(side.lengths, _TOKENS_AT_ONCE):
                expected = hstack([links.expected(way, side, part) for links in all_links], "csr")
                found = [self._postings[1 - way].nearest(expected, _ANYWHERE, _EFFORT)]
                if (side.articles[part] != NO_ARTICLE).any():
                    found.append(self._in_same_article(expected, side.articles[part], 1 - way))
                for own, others in found:
                    yield (others, own + part.start) if way else (own + part.start, others)

    def _in_same_article(self, expected: Sparse, articles: Integers, other_way: int) -> Pairs:
        """A word counts as another in each article, so only sentences of one pair of articles have any in common."""
        other_articles = self._sides[other_way].articles
        others = np.flatnonzero(np.isin(other_articles, articles[articles != NO_ARTICLE]))
        rows, queries = self._words[other_way][others].tocoo(), expected.tocoo()
        keys, columns = np.unique(other_articles[others][rows.row] * rows.shape[1] + rows.col, return_inverse=True)
        wanted = articles[queries.row] * rows.shape[1] + queries.col
        is_there = np.isin(wanted, keys)
        places = np.searchsorted(keys, wanted[is_there])
        own, found = Postings(table(rows.data, rows.row, columns, (len(others), len(keys)))).nearest(
            table(queries.data[is_there], queries.row[is_there], places, (len(articles), len(keys))),
            _IN_ITS_ARTICLE,
            _EFFORT,
        )
        return own, others[found]


def _words_and_stems(side: Side) -> Sparse:
    """A long sentence has more words by luck, so each counts less."""
    found = hstack([side.words.has, side.stems.has], "csr")
    found.data = (1 / np.sqrt(side.lengths, dtype=np.float32)).repeat(np.diff(found.indptr))
    return found
