"""Tell apart a few labels that naive Bayes confuses.

Close varieties share nearly all their n-grams, whose small chance differences add up and drown the few real ones. So
each view gives two sums: that of naive Bayes, and that of each n-gram's squared lead over the label's strongest rival,
in which a real difference outweighs many small ones. A small regression weighs the sums. It is fitted to each
training text's sums with that text left out of the counts, which is cross-validation at no extra cost.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.nlp.lid.batch import Batch, Labels, Scores, by_label, log_softmax
from corpusforge.nlp.lid.views import VIEWS, View, views_of
from corpusforge.support.model_files import Arrays

_SMOOTHING = 0.5
"""The count added to every n-gram."""
_PULL = 3
"""How many texts it takes to outweigh the start, which is to believe naive Bayes alone."""
_FOLDS = 5
"""The regression is itself cross-validated, since it can flatter a few dozen texts."""
_FEW = 30
"""A label with fewer texts counts for less, or their accidents would set the weights for all."""


@dataclass
class _Counts:
    """In how many texts of each label each n-gram of a view is."""

    hashes: NDArray[np.uint32]
    counts: csr_array
    """A row per hash and a column per label."""

    @cached_property
    def totals(self) -> Scores:
        return np.maximum(self.counts.sum(axis=0), np.float32(1))

    def sums_of_new(self, view: View) -> Scores:
        known = np.isin(view.hashes, self.hashes, assume_unique=True)
        counts = self.counts[np.searchsorted(self.hashes, view.hashes[known])].toarray()
        return self._sums(view.presence[:, known], counts / self.totals)

    def sums_of_own(self, presence: csr_array, label: int, texts: int) -> Scores:
        """For some of a label's `texts` training texts, each as if it had not been counted."""
        used = np.flatnonzero(np.bincount(presence.indices))
        counts, totals = self.counts[used].toarray(), self.totals.copy()
        counts[:, label] -= 1  # Whichever of these texts has an n-gram, it is the one to leave out.
        # Or the n-grams that all texts have would be a little rarer in the right label, and give it away.
        totals[label] *= max(texts - 1, 1) / texts
        return self._sums(presence[:, used], counts / totals)

    def _sums(self, presence: csr_array, shares: Scores) -> Scores:
        """By text and label, the two sums. `shares` has a row for each column of `presence`."""
        logs = np.log(np.ascontiguousarray(shares.T) + _SMOOTHING / self.totals.mean())
        best = second = np.full(len(shares), -np.inf, np.float32)
        for own in logs:
            best, second = np.maximum(best, own), np.maximum(second, np.minimum(best, own))
        leads = logs - np.where(logs == best, second, best)
        kinds = logs - logs.mean(axis=0), leads * np.abs(leads) / 2
        return np.stack([presence @ kind.T for kind in kinds], axis=2)


@dataclass
class Specialist:
    views: list[_Counts]
    weights: Scores
    """Of the first opinion, of each view's two sums, and then each label's own."""

    @classmethod
    def fit(
        cls, batch: Batch, labels: Labels, held_out: Labels, first: Scores, prior: Scores
    ) -> tuple[Specialist, Scores]:
        """`first` is what naive Bayes says of each text in `held_out` when it has not seen it. Also returns what
        the specialist then says. `prior` is added to each label's score.
        """
        size, gold, views, evidence = first.shape[1], labels[held_out], [], []
        for hashes, presence in views_of(batch):
            rows = presence.tocsr()
            views.append(view := _Counts(hashes, by_label(labels, size, rows).T.tocsr()))
            sums = np.zeros((len(held_out), size, 2), np.float32)
            for label in np.unique(gold):
                sums[gold == label] = view.sums_of_own(rows[held_out[gold == label]], label, np.sum(labels == label))
            evidence.append(_by_length(sums, np.diff(rows.indptr)[held_out]))
        terms = _terms(first, evidence)
        folds, unseen = np.arange(len(gold)) % _FOLDS, np.zeros_like(first)
        for fold in range(_FOLDS):
            unseen[folds == fold] = terms[folds == fold] @ _regression(terms[folds != fold], gold[folds != fold])
        weights = _regression(terms, gold)
        weights[-size:] += prior
        return cls(views, weights), unseen + prior

    def scores(self, batch: Batch, first: Scores) -> Scores:
        evidence = [
            _by_length(counts.sums_of_new(view), view.presence.sum(axis=1))
            for counts, view in zip(self.views, views_of(batch), strict=True)
        ]
        return _terms(first, evidence) @ self.weights

    def to_arrays(self, name: str) -> Arrays:
        arrays: dict[str, NDArray[Any]] = {f"{name}/weights": self.weights}
        for number, view in enumerate(self.views):
            arrays[f"{name}/hashes-{number}"] = view.hashes
            cells = view.counts.tocoo()
            arrays[f"{name}/counts-{number}"] = np.array([cells.data, cells.row, cells.col], np.int32)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str, size: int) -> Specialist:
        views = []
        for number in range(VIEWS):
            hashes, (counts, rows, labels) = arrays[f"{name}/hashes-{number}"], arrays[f"{name}/counts-{number}"]
            views.append(_Counts(hashes, csr_array((counts, (rows, labels)), (len(hashes), size), np.float32)))
        return cls(views, arrays[f"{name}/weights"])


def _by_length(sums: Scores, ngrams: Scores) -> Scores:
    """A text's n-grams overlap, so four times as many are about twice the evidence."""
    return sums / np.sqrt(np.maximum(ngrams, 1)).astype(np.float32)[:, None, None]


def _terms(first: Scores, evidence: list[Scores]) -> Scores:
    """By text and label, what the regression weighs."""
    texts, size = first.shape
    own = np.broadcast_to(np.eye(size, dtype=np.float32), (texts, size, size))
    return np.concatenate([first[:, :, None], *evidence, own], axis=2)


def _regression(terms: Scores, gold: Labels) -> Scores:
    """The weights that give the gold labels the highest probability, all labels counting alike."""
    from scipy.optimize import minimize  # Slow to load, and only training needs it.

    texts, size, width = terms.shape
    worth = 1 / np.maximum(np.bincount(gold), _FEW)[gold]
    worth /= worth.mean()
    start = np.eye(width)[0]

    def loss(weights: Scores) -> tuple[float, Scores]:
        logs = log_softmax(terms @ weights)
        errors = (np.exp(logs) - np.eye(size)[gold]) * worth[:, None]
        away = weights - start
        value = -worth @ logs[np.arange(texts), gold] + _PULL * away @ away / 2
        return value, np.tensordot(errors, terms) + _PULL * away

    return minimize(loss, start, jac=True, method="L-BFGS-B").x.astype(np.float32)
