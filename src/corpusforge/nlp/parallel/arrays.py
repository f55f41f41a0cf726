"""Ragged arrays and sparse tables, as the other files here use them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Integers = NDArray[np.intp]
type Floats = NDArray[np.floating]
type Truths = NDArray[np.bool_]
Sparse = Any
"""scipy's csr_array."""


def spread(starts: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """The numbers in each range, after the range that each is from: [5, 9], [2, 1] give [0, 0, 1], [5, 6, 9]."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts - counts.cumsum() + counts).repeat(counts)


def sums(groups: Integers, values: NDArray[Any], size: int) -> Floats:
    return np.bincount(groups, values, size).astype(float, copy=False)


def ranks_within(groups: Integers, values: NDArray[Any]) -> Integers:
    """0 for the highest value of each group, 1 for the next."""
    order = np.lexsort((-values, groups))
    sizes = np.bincount(groups)
    ranks = np.empty(len(order), np.intp)
    ranks[order] = np.arange(len(order)) - (sizes.cumsum() - sizes).repeat(sizes)
    return ranks


def table(values: NDArray[Any], rows: Integers, columns: Integers, shape: tuple[int, int]) -> Sparse:
    """Values in the same cell are added up."""
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)


def cells(matrix: Sparse, rows: Integers, columns: Integers) -> NDArray[Any]:
    return matrix[rows, columns] if len(rows) else np.zeros(0, matrix.dtype)


def slices_of(costs: NDArray[Any], budget: int) -> Iterator[slice]:
    """Runs of items that together cost about `budget`."""
    start = 0
    for end in [*np.flatnonzero(np.diff(costs.cumsum() // budget)) + 1, len(costs)]:
        yield slice(start, end)
        start = end
