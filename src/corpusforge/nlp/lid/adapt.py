"""Adapt to a batch, after SUKI's method: naive Bayes that absorbs its most confident predictions round by round.

A text never votes for itself, the first opinion keeps its say in every round, and a batch that is too small is
left alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.nlp.lid.batch import Batch, Labels, Scores, by_label
from corpusforge.nlp.lid.lexicon import Lexicon

MIN_BATCH = 50
"""Fewer texts would mostly teach their own mistakes."""
MIN_TEXTS, _MIN_SHARE = 3, 0.002
"""A label with fewer texts, or a smaller share of the batch, is most likely chance."""
_SMALL_BATCH = 150
"""The fewer texts there are to learn from, the more the first opinion counts; at this size, in full."""
_STRENGTH, _TAUGHT_SHARE = 2, 0.008
"""How much the batch's evidence counts, and the training text's weight as a share of the batch's words."""
_TRUST_AMONG_CLOSE = 5
"""With less, a batch of close varieties sorts itself by topic."""
_OUTSIDER_HANDICAP = 3
"""A label with too few texts to learn from wins only where the first opinion was this much in its favour."""


@dataclass(frozen=True)
class AdaptationSettings:
    rounds: tuple[float, ...]
    """The share of texts that each round absorbs."""
    per_label: bool
    """Whether each label absorbs that share of its own texts, or the surest texts are taken whatever their label."""
    trust: float
    """The weight of the first opinion."""
    background: float
    """How much of the whole batch smooths each label's counts."""
    prior: float = 0
    """The weight of each label's size in the batch."""
    least_taught: float = 0
    """The training text counts for at least so many words."""


# Broad identifiers are sure of large languages and unsure of small ones, which must not be swallowed.
BROAD = AdaptationSettings((0.3, 0.5, 0.7, 0.85, 1, 1, 1), per_label=True, trust=1, background=0.4)
# A trained model's text is as a rule of another kind than the batch. Its labels that are absent from the batch
# must not grow on its mistakes.
TRAINED = AdaptationSettings(
    (*np.linspace(0.1, 1, 10), 1, 1), per_label=False, trust=0.05, background=0.02, prior=0.5, least_taught=500
)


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


def _surest(scores: Scores, share: float, learnable: NDArray[np.bool_], per_label: bool) -> Labels:
    """The labels of the most confident texts, and -1 for the other texts."""
    labels = np.where(learnable, scores.argmax(axis=1), -1)
    runner_up, best = np.partition(scores, -2, axis=1)[:, -2:].T
    margin = best - runner_up
    groups = labels if per_label else labels.clip(max=0)
    for members in [np.flatnonzero(groups == group) for group in np.unique(groups[learnable])]:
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
    settings: AdaptationSettings,
    close_groups: Sequence[Labels] = (),
) -> Scores:
    """Better scores than the first opinion's. Only `learnable` texts are absorbed.

    Within each of `close_groups`, the first opinion is known to be better than naive Bayes.
    """
    sizes = np.bincount(first[learnable].argmax(axis=1), minlength=len(labels))
    enough = sizes >= max(MIN_TEXTS, _MIN_SHARE * len(batch))
    enough |= np.isin(labels, taught.labels if taught else [])
    learnt = np.flatnonzero(enough)
    if learnable.sum() < MIN_BATCH or len(learnt) < 2:
        return first
    features, mass = batch.features, batch.mass
    floor = (settings.background * features.sum(axis=0) / mass.sum() + 1e-7).astype(np.float32)
    known, known_totals = np.zeros((features.shape[1], len(learnt)), np.float32), np.full(len(learnt), 10, np.float32)
    if taught:
        columns = np.searchsorted(learnt, [labels.index(label) for label in taught.labels])
        weight = np.maximum(_TAUGHT_SHARE * mass.sum(), settings.least_taught)
        known[:, columns] = taught.counts(batch) * (weight / taught.totals)
        known_totals[columns] += weight
    scores, trust = first, max(settings.trust, min(_SMALL_BATCH / len(batch), 1))
    trusted = trust * first
    for members in close_groups:
        behind = first[:, members] - first[:, members].max(axis=1, keepdims=True)
        trusted[:, members] += (_TRUST_AMONG_CLOSE - trust) * behind
    for share in settings.rounds:
        chosen = _surest(scores[:, learnt], share, learnable & enough[scores.argmax(axis=1)], settings.per_label)
        counts = by_label(chosen, len(learnt), features).toarray().T
        likelihoods = leave_one_out(features, chosen, counts + known, counts.sum(axis=0) + known_totals, floor)
        prior = settings.prior * np.log1p(np.bincount(scores[learnable].argmax(axis=1), minlength=len(labels)))
        scores = _combined((trusted + prior).astype(np.float32), learnt, likelihoods, mass)
    return scores


def apply_adapted(batch: Batch, labels: list[str], first: Scores, absorbed: Lexicon) -> Scores:
    """Score with what an earlier adaptation absorbed, so that a text's result depends on no other text."""
    counts, totals = absorbed.counts(batch), absorbed.totals
    floor = BROAD.background * counts.sum(axis=1) / totals.sum() + np.float32(1e-7)
    likelihoods = leave_one_out(batch.features, np.full(len(batch), -1), counts, totals, floor)
    return _combined(first, np.array([labels.index(label) for label in absorbed.labels]), likelihoods, batch.mass)
