"""Distances between sites: the mean over the words that both have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from corpusforge.atlas.alignment import edit_distances
from corpusforge.atlas.tables import Distances, Floats, WordTable, answers_in, plain_key
from corpusforge.model.errors import CorpusforgeError
from corpusforge.support.progress import track


def _same_or_different(forms: Sequence[str]) -> Floats:
    keys = np.array(list(map(plain_key, forms)))
    return (keys[:, None] != keys).astype(float)


MEASURES: dict[str, Callable[[Sequence[str]], Floats]] = {
    "ipa": lambda forms: edit_distances([form.lower() for form in forms]),  # Capitals are a spreadsheet's doing.
    "levenshtein": partial(edit_distances, keep_apart=False),
    "categorical": _same_or_different,
}


@dataclass
class Word:
    """One word. Many sites answer alike, so distances are between its different answers."""

    name: str
    answers: list[str]
    at_site: NDArray[np.int64]
    """Each site's answer, or -1."""
    between: Floats

    def standardised(self) -> Floats:
        """Its distances as z-scores over all pairs of sites."""
        counts = np.bincount(self.at_site[self.at_site >= 0], minlength=len(self.answers))
        pairs = max(int(counts.sum() * (counts.sum() - 1)), 1)
        mean = counts @ self.between @ counts / pairs
        spread = np.sqrt(np.maximum(counts @ self.between**2 @ counts / pairs - mean**2, 0))
        return (self.between - mean) / spread if spread > 1e-9 else np.zeros_like(self.between)


def compare_words(table: WordTable, measure: str = "ipa") -> list[Word]:
    if measure not in MEASURES:
        raise CorpusforgeError(f"{measure} is no measure. Use {', '.join(MEASURES)}.")
    words, answers = [], cache(answers_in)
    for name, column in track(
        zip(table.words, zip(*table.cells, strict=True), strict=True), "Comparing", len(table.words)
    ):
        cells = {cell: n for n, cell in enumerate(filter(answers, dict.fromkeys(column)))}
        forms = {form: n for n, form in enumerate(dict.fromkeys(form for cell in cells for form in answers(cell)))}
        between = _between_sets(
            MEASURES[measure](list(forms)), [[forms[form] for form in answers(cell)] for cell in cells]
        )
        words.append(Word(name, list(cells), np.array([cells.get(cell, -1) for cell in column]), between))
    return words


def _between_sets(between: Floats, sets: list[list[int]]) -> Floats:
    """Each answer of a cell is matched with the nearest in the other cell; the mean is over both cells' answers."""
    if not sets:
        return between
    sizes = np.array(list(map(len, sets)))
    members, starts = [form for forms in sets for form in forms], sizes.cumsum() - sizes
    sums = np.add.reduceat(np.minimum.reduceat(between[np.ix_(members, members)], starts, axis=1), starts, axis=0)
    return (sums + sums.T) / (sizes[:, None] + sizes)


@njit(cache=True)
def _add(total: Any, between: Any, at_site: Any) -> None:
    """Adds to the lower triangle. The last row and column of `between` are zero, for sites without an answer."""
    for a in range(len(at_site)):
        row = between[at_site[a]]
        for b in range(a):
            total[a, b] += row[at_site[b]]


def _summed(words: Sequence[Word], values: Callable[[Word], Floats]) -> tuple[Floats, Floats]:
    """For each pair of sites, the sum of the words' values, and how many words both have."""
    present = np.array([word.at_site >= 0 for word in words], float)
    total = np.zeros((present.shape[1],) * 2)
    for word in words:
        places = np.where(word.at_site < 0, len(word.answers), word.at_site).astype(np.uint32)
        _add(total, np.pad(values(word), (0, 1)), places)
    return total + total.T, present.T @ present


def mean_distances(words: Sequence[Word]) -> Floats:
    """NaN where two sites have no word in common."""
    total, shared = _summed(words, lambda word: word.between)
    return total / np.where(shared, shared, np.nan)


def site_distances(sites: list[str], words: Sequence[Word]) -> Distances:
    matrix = mean_distances(words)
    if (lacking := np.isnan(matrix).sum(axis=1)).any():
        worst = lacking.argmax()
        other = next(site for place, site in enumerate(sites) if place != worst and np.isnan(matrix[worst, place]))
        raise CorpusforgeError(
            f'Site "{sites[worst]}" has no word in common with "{other}". Remove its row, or add answers.'
        )
    return Distances(sites, matrix)


def cronbach_alpha(words: Sequence[Word]) -> float | None:
    """From the mean correlation between the words' distances. Above 0.7, there are enough words."""
    varying = [word for word in words if word.standardised().any()]
    if len(varying) < 2:
        return None
    total, shared = _summed(varying, Word.standardised)
    pairs = np.tril_indices(len(total), -1)
    # The squares of one word's z-scores add up to its number of pairs, which leaves the products of different words.
    products = (total[pairs] ** 2).sum() - shared[pairs].sum()
    correlation = products / max((shared[pairs] * (shared[pairs] - 1)).sum(), 1)
    return float(len(varying) * correlation / (1 + (len(varying) - 1) * correlation))
