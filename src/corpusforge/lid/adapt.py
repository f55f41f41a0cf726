"""Adapt to a batch, after SUKI's method: naive Bayes that absorbs its most confident predictions round by round.

Three guards keep it from doing harm. A text never votes for itself. Each label absorbs its own surest
texts, so a large language cannot swallow a small one. And the first opinion keeps its say in every round.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.lid.batch import Batch, Labels, Scores, by_label
from corpusforge.lid.lexicon import Lexicon

MIN_BATCH = 50
_ROUNDS = (0.3, 0.5, 0.7, 0.85, 1, 1, 1)
MIN_TEXTS, _MIN_SHARE = 3, 0.002
_STRENGTH, _BACKGROUND, _TAUGHT_SHARE = 2, 0.4, 0.008
_OUTSIDER_HANDICAP = 3
"""A label with too few texts to learn from wins only where the first opinion was this much in its favour."""


def leave_one_out(features: csr_array, labels: Labels, counts: Scores, totals: Scores, floor: Scores) -> Scores:
    """Each text's log likelihood under each label. A text with a label of 0 or more is in the counts: take it out."""
    scores: Scores = features @ np.log(counts / totals + floor[:, None])
    counted = np.flatnonzero((labels >= 0) & (np.diff(features.indptr) > 0))
    if len(counted):
        own, label = features[counted], labels[counted]
        sizes = np.diff(own.indptr)
        others = np.maximum(counts[own.indices, np.repeat(label, sizes)] - own.data, 0)
        others /= np.repeat(np.maximum(totals[label] - own.sum(axis=1), 1), sizes)
        scores[counted, label] = np.add.reduceat(own.data * np.log(others + floor[own.indices]), own.indptr[:-1])
    return scores


def _surest(scores: Scores, share: float, learnable: NDArray[np.bool_]) -> Labels:
    """The labels of each label's most confident texts, and -1 for the other texts."""
    labels = np.where(learnable, scores.argmax(axis=1), -1)
    runner_up, best = np.partition(scores, -2, axis=1)[:, -2:].T
    margin = best - runner_up
    for label in np.unique(labels[learnable]):
        members = np.flatnonzero(labels == label)
        labels[members[margin[members] < np.quantile(margin[members], 1 - share)]] = -1
    return labels


def _combined(first: Scores, learnt: Labels, likelihoods: Scores, mass: Scores) -> Scores:
    evidence = _STRENGTH * likelihoods / mass[:, None] ** 0.25
    # Measured against the label that the two together prefer, which outsiders then have to beat.
    evidence -= np.take_along_axis(evidence, (first[:, learnt] + evidence).argmax(axis=1)[:, None], axis=1)
    scores = first - np.float32(_OUTSIDER_HANDICAP)
    scores[:, learnt] = first[:, learnt] + evidence
    return scores


def adapt(
    batch: Batch,
    labels: list[str],
    first: Scores,
    learnable: NDArray[np.bool_],
    taught: Lexicon | None,
    trust: float = 1,
) -> Scores:
    """Better scores than the first opinion's. Only `learnable` texts are absorbed; `trust` weighs the first opinion."""
    sizes = np.bincount(first[learnable].argmax(axis=1), minlength=len(labels))
    enough = sizes >= max(MIN_TEXTS, _MIN_SHARE * len(batch))
    enough |= np.isin(labels, taught.labels if taught else [])
    learnt = np.flatnonzero(enough)
    if learnable.sum() < MIN_BATCH or len(learnt) < 2:
        return first
    features, mass = batch.features, batch.mass
    floor = (_BACKGROUND * features.sum(axis=0) / mass.sum() + 1e-7).astype(np.float32)
    known, known_totals = np.zeros((features.shape[1], len(learnt)), np.float32), np.full(len(learnt), 10, np.float32)
    if taught:
        columns = np.searchsorted(learnt, [labels.index(label) for label in taught.labels])
        known[:, columns] = taught.counts(batch) * (_TAUGHT_SHARE * mass.sum() / taught.totals)
        known_totals[columns] += _TAUGHT_SHARE * mass.sum()
    scores = first
    for share in _ROUNDS:
        chosen = _surest(scores[:, learnt], share, learnable & enough[scores.argmax(axis=1)])
        counts = by_label(chosen, len(learnt), features).toarray().T
        likelihoods = leave_one_out(features, chosen, counts + known, counts.sum(axis=0) + known_totals, floor)
        scores = _combined(trust * first, learnt, likelihoods, mass)
    return scores


def apply_adapted(batch: Batch, labels: list[str], first: Scores, absorbed: Lexicon) -> Scores:
    """Score with what an earlier adaptation absorbed, so that a text's result depends on no other text."""
    counts, totals = absorbed.counts(batch), absorbed.totals
    floor = _BACKGROUND * counts.sum(axis=1) / totals.sum() + np.float32(1e-7)
    likelihoods = leave_one_out(batch.features, np.full(len(batch), -1), counts, totals, floor)
    return _combined(first, np.array([labels.index(label) for label in absorbed.labels]), likelihoods, batch.mass)
