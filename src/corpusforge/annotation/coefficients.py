"""Cohen's and Fleiss' kappa and Krippendorff's alpha, with bootstrap intervals.

Each coefficient is a function of counts that add up over texts. A resample of the texts is then a
weighted sum of their counts, and a thousand resamples are one matrix product.
"""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

type Floats = NDArray[np.float64]
type Integers = NDArray[np.int64]
MISSING = -1
"""In place of a label's number, where an annotator has not done an item."""
_CELLS_AT_ONCE = 5_000_000
"""Resamples times texts, or times counts if those are more: 40 MB."""
type Name = str | tuple[str, int]
"""Of a figure of all annotators, or of one pair's with the pair's number."""


def _tally(rows: Integers, columns: Integers | int, values: Floats | float, shape: tuple[int, int]) -> csr_array:
    rows, columns, values = np.broadcast_arrays(rows, columns, values)
    return csr_array((values.astype(float), (rows, columns)), shape)


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.full(top.shape, np.nan), where=np.abs(bottom) > 1e-12)


def _corrected(observed: Floats, expected: Floats) -> Floats:
    return _ratio(observed - expected, 1 - expected)


class Coefficients:
    def __init__(self, labels: Integers, texts: Integers) -> None:
        """`labels` has a row for each item and a column for each annotator; `texts` has each item's text."""
        self._size = size = max(int(labels.max(initial=0)) + 1, 1)
        self.pairs = list(combinations(range(labels.shape[1]), 2))
        texts = np.unique(texts, return_inverse=True)[1]
        self._texts = count = int(texts.max(initial=0)) + 1
        items, annotators = np.nonzero(labels != MISSING)
        votes = _tally(items, labels[items, annotators], 1, (len(labels), size))
        raters = votes.sum(axis=1)
        shared = raters > 1
        agreeing = (votes.multiply(votes).sum(axis=1) - raters) / np.maximum(raters - 1, 1)
        raters = np.maximum(raters, 1)
        by_text = _tally(texts, np.arange(len(labels)), shared * 1.0, (count, len(labels)))
        sums = np.column_stack([np.ones(len(labels)), agreeing / raters, agreeing])
        blocks = [csr_array(by_text @ sums), by_text @ votes.multiply(1 / raters[:, None]), by_text @ votes]
        # Each pair has a column for its agreements, and then one for each label of the one and of the other.
        width = 1 + 2 * size
        for first in range(labels.shape[1] - 1):
            later = labels[:, first + 1 :]
            both, pair = np.nonzero((labels[:, [first]] != MISSING) & (later != MISSING))
            one, other, where = labels[both, first], later[both, pair], texts[both]
            start, shape = pair * width, (count, later.shape[1] * width)
            agreed = _tally(where, start, (one == other) * 1.0, shape)
            blocks.append(
                agreed + _tally(where, start + 1 + one, 1, shape) + _tally(where, start + 1 + size + other, 1, shape)
            )
        self._counts = hstack(blocks, format="csr")

    def _of(self, totals: Floats) -> tuple[dict[str, Floats], dict[str, Floats]]:
        """The coefficients for each row of summed counts, then those with a column for each pair. NaN is undefined."""
        size = self._size
        sums, shares, values, by_pair = np.split(totals, np.cumsum([3, size, size]), axis=1)
        items, agreement, coincidences = sums.T
        observed, pairable = _ratio(agreement, items), values.sum(axis=1)
        overall = {
            "observed_agreement": observed,
            "fleiss_kappa": _corrected(observed, _ratio((shares**2).sum(axis=1), items**2)),
            "krippendorff_alpha": _corrected(
                _ratio(coincidences, pairable), _ratio((values * (values - 1)).sum(axis=1), pairable * (pairable - 1))
            ),
        }
        blocks = by_pair.reshape(len(totals), len(self.pairs), 1 + 2 * size)
        one, other = blocks[:, :, 1 : 1 + size], blocks[:, :, 1 + size :]
        both = one.sum(axis=2)
        same = _ratio(blocks[:, :, 0], both)
        kappas = _corrected(same, _ratio((one * other).sum(axis=2), both**2))
        overall["mean_pairwise_cohen_kappa"] = _ratio(np.nansum(kappas, axis=1), (~np.isnan(kappas)).sum(axis=1) * 1.0)
        return overall, {"items": both, "observed": same, "kappa": kappas}

    def values(self) -> dict[Name, float | None]:
        overall, by_pair = self._of(self._counts.sum(axis=0)[None, :])
        found: dict[Name, float] = {name: values[0] for name, values in overall.items()}
        for name, values in by_pair.items():
            found.update(((name, pair), value) for pair, value in enumerate(values[0]))
        return {name: None if np.isnan(value) else float(value) for name, value in found.items()}

    def intervals(self, resamples: int) -> dict[Name, list[float] | None]:
        """95% percentile intervals of the overall figures and of each pair's kappa."""
        random, count, parts = np.random.default_rng(0), self._texts, []
        step = max(_CELLS_AT_ONCE // max(self._counts.shape), 1)
        for done in range(0, resamples, step):
            draws = (random.integers(count, size=count, dtype=np.int32) for _ in range(min(step, resamples - done)))
            weights = np.array([np.bincount(draw, minlength=count) for draw in draws], float)
            overall, by_pair = self._of((self._counts.T @ weights.T).T)
            parts.append(np.column_stack([*overall.values(), by_pair["kappa"]]))
        names: list[Name] = [*overall, *(("kappa", pair) for pair in range(len(self.pairs)))]
        defined = (values[~np.isnan(values)] for values in np.vstack(parts).T)
        return {
            name: np.quantile(values, [0.025, 0.975]).tolist() if len(values) and count > 1 else None
            for name, values in zip(names, defined, strict=True)
        }
