"""Find each row's most similar rows in another table, without comparing all with all."""

import numpy as np
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn

from corpusforge.nlp.parallel.arrays import Floats, Integers, Sparse, ranks_within

type Pairs = tuple[Integers, Integers]
"""Numbers on the source's side, and on the target's."""
MARGIN_NEIGHBOURS = 4
"""As in Artetxe and Schwenk's ratio margin."""


class Postings:
    """For each column of a table, the rows that have it."""

    def __init__(self, rows: Sparse) -> None:
        sizes = np.bincount(rows.indices, minlength=rows.shape[1])
        rarest_first = np.argsort(sizes, kind="stable")
        self._ranks = np.argsort(rarest_first).astype(np.int32)
        self._sizes = sizes[rarest_first]
        self._rows = csr_matrix(rows.T.tocsr()[rarest_first], dtype=np.float32)

    def nearest(self, queries: Sparse, count: int, effort: int) -> Pairs:
        """By dot product. A query uses its rarest columns, until those have led it to `effort` rows."""
        own = csr_matrix((queries.data, self._ranks[queries.indices], queries.indptr), queries.shape, np.float32, True)
        own = own.tocsc().tocsr()  # Sorts each row's columns, faster than `sort_indices`.
        before = np.concatenate([[0], self._sizes[own.indices].cumsum()])
        own.data[before[:-1] - before[own.indptr[:-1]].repeat(np.diff(own.indptr)) > effort] = 0
        own.eliminate_zeros()
        found = sp_matmul_topn(own, self._rows, count).tocoo()
        return found.row.astype(np.intp), found.col.astype(np.intp)


def united(size: int, *all_pairs: Pairs) -> Pairs:
    """In order, and each once. `size` is that of the target's side."""
    keys = np.sort(np.concatenate([sources * size + targets for sources, targets in all_pairs]))
    return np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)


def some_of(pairs: Pairs, which: np.ndarray | slice) -> Pairs:
    return pairs[0][which], pairs[1][which]


def highest(sentences: Integers, values: Floats, count: int, least: float) -> Floats:
    """For each sentence, the `count` highest values of its pairs, highest first. `least` fills the gaps."""
    ranks = ranks_within(sentences, values)
    is_high = ranks < count
    found = np.full((sentences.max() + 1, count), least, np.float32)
    found[sentences[is_high], ranks[is_high]] = np.maximum(values[is_high], least)
    return found


def usual_among_nearest(pairs: Pairs, similarities: Floats) -> Floats:
    """For each pair, the mean similarity of its two sentences' nearest neighbours: the ratio margin's denominator."""
    forwards, backwards = (highest(own, similarities, MARGIN_NEIGHBOURS, 0).mean(1)[own] for own in pairs)
    return (forwards + backwards) / 2
