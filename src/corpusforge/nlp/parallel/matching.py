"""From the evidence for each candidate pair to the pairs that are believed, one to one.

No threshold is asked for. The share of sentences that have a translation is estimated along with the pairs, so the
evidence that a pair needs rises as that share falls, and in unrelated files hardly any is enough.
"""

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, Integers, ranks_within, sums
from corpusforge.nlp.parallel.neighbours import Pairs, some_of

_COUNTED = 0.02
"""Lesser chances are too many and too rough to be added up for the number of pairs."""
_LEAST_PAIRS = 2
"""So many are expected even in unrelated files."""
_STEPS = 12
"""Of belief propagation. The number of pairs has settled by then."""
_STRONGEST = 30
"""A log ratio past which all is as sure, and sums of odds would lose their small terms."""
_NEGLIGIBLE = 1e-5
"""A chance."""
_LEAST_BELIEVED = 1 / 3
"""A chance. Where few pairs are sure, keeping more would raise F1 by pairs that are mostly wrong."""


def odds_before(count: float, sizes: tuple[int, int]) -> float:
    """For a candidate, if there are so many true pairs. Its rivals already show how many others it had to beat."""
    return float(max(count, _LEAST_PAIRS) / np.sqrt(sizes[0] * sizes[1]))


def chances_of(pairs: Pairs, log_ratios: Floats, sizes: tuple[int, int]) -> Floats:
    """The rivals for either sentence share its chance, by belief propagation."""
    ratios = np.exp(np.minimum(log_ratios, _STRONGEST), dtype=float)
    count = float(min(sizes))
    target_free: Floats = np.ones(len(ratios))
    for _ in range(_STEPS):
        odds = ratios * odds_before(count, sizes)
        source_free = _free(pairs[0], odds * target_free)
        target_free = _free(pairs[1], odds * source_free)
        chances = 1 - 1 / (1 + odds * source_free * target_free)
        count = chances[chances > _COUNTED].sum()
    return chances


def _free(sentences: Integers, odds: Floats) -> Floats:
    """For each pair, the chance that no other takes its sentence."""
    return 1 / (1 + np.maximum(sums(sentences, odds, 0)[sentences] - odds, 0))


def one_to_one(pairs: Pairs, chances: Floats) -> Integers:
    """The numbers of the pairs that are the likeliest for both their sentences, the surest first."""
    best = np.flatnonzero(chances > _NEGLIGIBLE)
    source_ranks, target_ranks = (ranks_within(own, chances[best]) for own in some_of(pairs, best))
    best = best[(source_ranks == 0) & (target_ranks == 0)]
    return best[np.argsort(-chances[best], kind="stable")]


def how_many_to_believe(falling_chances: Floats) -> int:
    """As many as give the best F1, if the chances are right."""
    kept = falling_chances[falling_chances >= _LEAST_BELIEVED]
    expected_f1 = 2 * kept.cumsum() / (np.arange(1, len(kept) + 1) + falling_chances.sum())
    return int(expected_f1.argmax()) + 1 if len(kept) else 0
