"""Choose one of a few candidates by their named features: a conditional logit."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.nlp.tagging.word_types import numbered

type FeatureWeights = dict[str, float]
_PENALTY, _STEPS = 0.3, 150
"""On the weights' squares; and the steps of L-BFGS, after which choices hardly change."""


class Choice(NamedTuple):
    candidates: Sequence[list[str]]
    right: int
    weight: float = 1


def best_of[T](candidates: Mapping[T, list[str]], weights: FeatureWeights) -> T:
    return max(candidates, key=lambda one: sum(map(weights.get, candidates[one], repeat(0.0))))


def learn_weights(choices: Iterable[Choice]) -> FeatureWeights:
    from scipy.optimize import minimize

    choices = [choice for choice in choices if len(choice.candidates) > 1]
    if not choices:
        return {}
    rows = [features for choice in choices for features in choice.candidates]
    names, columns = numbered(chain.from_iterable(rows))
    matrix = csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(names)))
    sizes, importance = np.array([(len(one.candidates), one.weight) for one in choices]).T
    sizes = sizes.astype(int)
    starts = sizes.cumsum() - sizes
    right = starts + [choice.right for choice in choices]

    def cost(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        scores -= np.maximum.reduceat(scores, starts).repeat(sizes)
        totals = np.add.reduceat(odds := np.exp(scores), starts)
        errors = odds * (importance / totals).repeat(sizes)
        errors[right] -= importance
        total = importance @ (np.log(totals) - scores[right]) + _PENALTY * weights @ weights / 2
        return total, matrix.T @ errors + _PENALTY * weights

    best = minimize(cost, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x.round(3)
    return {name: weight for name, weight in zip(names, best.tolist(), strict=True) if weight}
