"""The probability that two words for one concept are cognates, learnt from the list itself.

Words for different concepts are hardly ever cognates, so they show how alike chance makes two words. What pairs for
one concept have beyond that is taken for cognacy. Those pairs teach the sound correspondences, and all is done again.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, log_expit, logit

from corpusforge.atlas.tables import Floats
from corpusforge.atlas.words.aligning import align_pairs
from corpusforge.atlas.words.correspondences import learnt_odds, odds_from_features, scores_from
from corpusforge.atlas.words.lists import Integers, WordList
from corpusforge.model.errors import CorpusforgeError
from corpusforge.support.progress import track

type Labels = Mapping[tuple[int, int], bool]
"""Whether two words are cognates, by their numbers in the list, the lower first."""
MAX_PAIRS = 5_000_000
"""240 varieties with 170 concepts, or 100 with 1,000. Each pair is held in memory."""
_ROUNDS, _STEPS = 4, 20
"""Of learning correspondences, and within each round of weighing the measures. More change nothing."""
_FOLDS = 5
"""The concepts are dealt into folds, and each is judged by the correspondences of the others."""
_STRANGERS = 2
"""The words for other concepts that a word is compared with, for each word for its own."""
_FAMILY_DOUBT, _PAIR_DOUBT = 4.0, 1.0
"""Meetings of two sounds that outweigh their features, and that in two varieties outweigh the family's habit."""
_USUAL_WEIGHTS = np.array([0.4, 1.8, 0.5, -3.4])
"""Of the three measures of an alignment, and a constant. Learning starts here."""
_PULL = 10.0
"""How strongly the weights are drawn to the usual ones, so that a short list cannot teach nonsense."""
_VARIETY_DOUBT, _CONCEPT_DOUBT = 10.0, 0.3
"""How far shares of cognates are drawn to the whole list's: in pairs for two varieties, as a ratio for a concept."""
_FEWEST_EXAMPLES, _ENOUGH_EXAMPLES = 10, 50_000
"""For four weights. With fewer, one odd pair would decide them."""
_NEVER_SURE = 1e-3
"""Even if every pair so far is alike, the next may not be."""


@dataclass
class Judgement:
    probabilities: Floats
    """For the pairs of each concept in turn, in the order of scipy's condensed distances."""
    scores: Floats
    """For each two sounds, in the whole family."""


@dataclass
class _Comparison:
    """Of two varieties."""

    numbers: Integers
    """The places of their pairs among all pairs."""
    strangers: Integers
    """Pairs of their words for different concepts."""
    cells: tuple[slice, Integers, Integers]
    """Their two inventories' part of the family's tables."""


def judge(words: WordList, labels: Labels) -> Judgement:
    pairs = _pairs(words)
    known = _labels_of(pairs, labels, len(words.entries))
    # One variety's word always comes first, so that its sounds are the rows of the tables.
    pairs = np.take_along_axis(pairs, np.argsort(words.variety_of[pairs], axis=1, kind="stable"), axis=1)
    _, comparison_of = np.unique(words.variety_of[pairs] @ [len(words.varieties), 1], return_inverse=True)
    groups = np.split(np.argsort(comparison_of, kind="stable"), np.bincount(comparison_of).cumsum()[:-1])
    comparisons = [_comparison(words, pairs, numbers) for numbers in groups]

    def aligned(some: Integers, odds: Floats, beliefs: Floats) -> tuple[Floats, Floats]:
        folds = words.concept_of[some[:, 0]] % _FOLDS
        return align_pairs(words.own_codes, words.weights, words.lengths, some, scores_from(odds), folds, beliefs)

    by_features = np.tile(odds_from_features(words, words.codes), (_FOLDS, 1, 1))
    family, beliefs = by_features, np.zeros(len(pairs))
    for _ in track(range(_ROUNDS), "Learning correspondences", _ROUNDS):
        measures, by_chance, family_counts = np.zeros((len(pairs), 3)), [], np.zeros(family.shape)
        for one in comparisons:
            own, odds = pairs[one.numbers], np.ascontiguousarray(family[one.cells])
            _, counts = aligned(own, odds, beliefs[one.numbers])
            family_counts[one.cells] += counts
            both = np.concatenate([own, one.strangers])
            found, _ = aligned(both, learnt_odds(odds, counts, _PAIR_DOUBT), np.zeros(len(both)))
            measures[one.numbers] = found[: len(own)]
            by_chance.append(found[len(own) :])
        family = learnt_odds(by_features, family_counts + family_counts.transpose(0, 2, 1), _FAMILY_DOUBT)
        beliefs = _beliefs(measures, np.concatenate(by_chance), known, comparison_of, words.concept_of[pairs[:, 0]])
    return Judgement(beliefs, scores_from(family.mean(axis=0)))


def _pairs(words: WordList) -> Integers:
    count = sum(len(members) * (len(members) - 1) // 2 for members in words.by_concept)
    if count > MAX_PAIRS:
        raise CorpusforgeError(
            f"{len(words.varieties):,} varieties give {count:,} pairs of words, and the limit is {MAX_PAIRS:,}. "
            "Take fewer varieties or concepts."
        )
    return np.concatenate([members[np.column_stack(np.triu_indices(len(members), 1))] for members in words.by_concept])


def _labels_of(pairs: Integers, labels: Labels, size: int) -> Floats:
    """1 or 0 for a labelled pair, and NaN for another."""
    known = np.full(len(pairs), np.nan)
    known[np.searchsorted(pairs @ [size, 1], [first * size + second for first, second in labels])] = [*labels.values()]
    return known


def _comparison(words: WordList, pairs: Integers, numbers: Integers) -> _Comparison:
    """Strangers are taken among words that end alike. Two verbs share an ending whether or not they are cognates."""
    first, second = pairs[numbers].T
    order = np.lexsort([words.codes[first, words.lengths[first] - 1], words.concept_of[first] % _FOLDS])
    strangers = np.concatenate(
        [np.column_stack([first[order], np.roll(second[order], shift)]) for shift in range(1, _STRANGERS + 1)]
    )
    concept, other = words.concept_of[strangers].T
    rows, columns = (words.inventories[words.variety_of[side[0]]] for side in (first, second))
    strangers = strangers[(concept != other) & (concept % _FOLDS == other % _FOLDS)]
    return _Comparison(numbers, strangers, (slice(None), rows[:, None], columns))


def _beliefs(
    measures: Floats, by_chance: Floats, known: Floats, comparison_of: Integers, concept_of: Integers
) -> Floats:
    """In turn: weigh the measures so that they tell believed cognates from strangers, and believe anew.

    A pair is likelier to be cognate where its two varieties share many cognates, and where its concept has many.
    """
    is_open = np.isnan(known)
    stride = 1 + len(measures) // _ENOUGH_EXAMPLES
    taught = (np.arange(len(measures)) % stride == 0) | ~is_open
    related = _with_constant(measures)
    unrelated = _with_constant(np.concatenate([by_chance[::stride], measures[known == 0]]))
    weights, prior = _USUAL_WEIGHTS, np.zeros(len(measures))
    concept_doubt = _CONCEPT_DOUBT * np.bincount(concept_of)[concept_of].astype(float)
    for _ in range(_STEPS):
        beliefs = np.where(is_open, expit(related @ weights + prior), known)
        weights = _improved(weights, related[taught], beliefs[taught], unrelated)
        # Labelled pairs were chosen by someone, so they say nothing of how common cognates are.
        overall = (beliefs[is_open].sum() + 1) / (is_open.sum() + 2)
        prior = logit(_shares(comparison_of, beliefs, is_open, overall, _VARIETY_DOUBT)) - logit(overall)
        prior += logit(_shares(concept_of, beliefs, is_open, overall, concept_doubt))
    return beliefs


def _with_constant(measures: Floats) -> Floats:
    return np.column_stack([measures, np.ones(len(measures))])


def _shares(group_of: Integers, beliefs: Floats, is_open: Any, overall: float, doubt: Floats | float) -> Floats:
    """For each pair, the share of cognates among the others of its group. Counting itself, it would confirm itself."""
    believed = beliefs * is_open
    cognates = np.bincount(group_of, believed)[group_of] - believed
    others = np.bincount(group_of, is_open)[group_of] - is_open
    return ((cognates + doubt * overall) / (others + doubt)).clip(_NEVER_SURE, 1 - _NEVER_SURE)


def _improved(weights: Floats, related: Floats, beliefs: Floats, unrelated: Floats) -> Floats:
    """A step of logistic regression, in which the `related` count as cognates as far as they are believed to be."""
    if len(unrelated) < _FEWEST_EXAMPLES:
        return weights
    examples, importance = np.concatenate([related, unrelated]), np.concatenate([beliefs, np.ones(len(unrelated))])
    signs = np.repeat([1, -1], [len(related), len(unrelated)])
    # With the sizes of the two classes taken out, the weights give a ratio of likelihoods.
    offset = np.log((beliefs.sum() + 1e-9) / len(unrelated))

    def loss(tried: Floats) -> float:
        strayed = _PULL * np.sum((tried - _USUAL_WEIGHTS) ** 2) / 2
        return strayed - importance @ log_expit(signs * (examples @ tried + offset))

    errors = expit(-signs * (examples @ weights + offset))
    slope = examples.T @ (importance * signs * errors) - _PULL * (weights - _USUAL_WEIGHTS)
    curvature = (examples.T * (importance * errors * (1 - errors))) @ examples + _PULL * np.eye(len(weights))
    step, before = np.linalg.solve(curvature, slope), loss(weights)
    while loss(weights + step) > before:  # Newton's step overshoots where cognates are few.
        step /= 2
    return weights + step
