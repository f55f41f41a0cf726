"""Train a scorer, with dropout and on respelt copies, so that it copes with unknown spellings."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, compress
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from corpusforge.nlp.tagging.combinations import BITS, NEIGHBOURS, combinations, neighbours_in
from corpusforge.nlp.tagging.dictionary import STYLE, Dictionary, entries_of
from corpusforge.nlp.tagging.features import describe
from corpusforge.nlp.tagging.respelling import respelt
from corpusforge.nlp.tagging.scorer import Encoded, Scorer, Weights, one_hot, window_sums
from corpusforge.nlp.tagging.spellings import Hashes, Integers
from corpusforge.nlp.tagging.vectors import WordVectors
from corpusforge.nlp.tagging.word_types import Floats, lengths_of, numbered
from corpusforge.support.progress import track

_BATCH, _RATE, _DAMPING, _DROPOUT = 32, 0.12, 10, 0.35
"""For AdaGrad: sentences a step, its rate, its starting sum of squares, and the share of features hidden in a step."""
_MIN_EPOCHS, _MAX_EPOCHS, _MAX_TOKENS_SEEN = 3, 10, 3_000_000
"""A large treebank needs fewer passes."""

type Loss = Callable[[Floats, Integers, Integers], Floats]
"""From some sentences' scores, their labels' numbers and their lengths, to the gradient of the scores."""


class Example(NamedTuple):
    forms: Sequence[str]
    labels: Sequence[str]
    fold: int
    """A word's usual labels come from the other folds, as they will for new text. Copies stay in their fold."""


class AdaGrad:
    def __init__(self, weights: Floats) -> None:
        self.weights, self._squares = weights, np.full_like(weights, _DAMPING)

    def step(self, gradient: Floats, rows: Integers | slice = slice(None)) -> None:
        self._squares[rows] = squares = self._squares[rows] + gradient**2
        self.weights[rows] -= _RATE * gradient / np.sqrt(squares)


def _counts(examples: Sequence[Example]) -> Counter[tuple[str, str]]:
    return Counter(pair for one in examples for pair in zip(one.forms, one.labels, strict=True))


def _held_out_attributes(examples: Sequence[Example], copies: Sequence[Example]) -> Hashes:
    """A row for each token of the examples, and then of their copies, which no dictionary has."""
    everything = [*examples, *copies]
    folds = np.array([one.fold for one in everything])
    token_folds = np.repeat(folds, [len(one.forms) for one in everything])
    rows = np.zeros((len(token_folds), STYLE + 1), np.uint64)
    for fold in np.unique(folds):
        others = Dictionary(entries_of(_counts([one for one in examples if one.fold != fold])))
        forms, tokens = numbered(form for one in compress(everything, folds == fold) for form in one.forms)
        rows[token_folds == fold] = others.attributes(forms)[tokens]
    return rows


def _untrained(examples: Sequence[Example], vectors: WordVectors, width: int) -> Scorer:
    counts = _counts(examples)
    own, context = describe(list({form for form, _ in counts}))
    features = np.unique(own.features), np.unique(np.append(context.features, np.uint64(0)))
    size, sides = vectors.vectors.shape[1], len(NEIGHBOURS)
    shapes = (len(features[0]), 1), (len(features[1]), sides), (1 << BITS, 1), (size, 1), (size, sides)
    weights = Weights(*(np.zeros((rows, sets * width), np.float32) for rows, sets in shapes))
    return Scorer(*features, Dictionary(entries_of(counts)), vectors, weights)


def _kept(shape: int | tuple[int, int], random: np.random.Generator) -> Floats:
    return (random.random(shape) >= _DROPOUT).astype(np.float32) / (1 - _DROPOUT)


def _dropped_out(features: csr_array, random: np.random.Generator) -> tuple[csr_array, Integers]:
    """Tokens' features less a random part, with only the columns in use."""
    used, columns = np.unique(features.indices, return_inverse=True)
    values = features.data * _kept(features.nnz, random)
    return csr_array((values, columns, features.indptr), (features.shape[0], len(used))), used


def _as_neighbours(errors: Floats, neighbours: Integers) -> Floats:
    """For each token, and last for the edge, the errors of the tokens whose neighbour it is."""
    spread = np.zeros((len(errors) + 1, len(NEIGHBOURS), errors.shape[1]), np.float32)
    for offset, places in enumerate(neighbours):
        spread[places, offset] = errors
        spread[-1, offset] = errors[places == len(errors)].sum(axis=0)
    return spread.reshape(len(spread), -1)


def fit_scorer(examples: Sequence[Example], labels: list[str], vectors: WordVectors, width: int, loss: Loss) -> Scorer:
    """`width` is the number of scores that a token gets."""
    scorer, random = _untrained(examples, vectors, width), np.random.default_rng(0)
    spellings = respelt([one.forms for one in examples], Random(0))
    copies = [one._replace(forms=forms) for one, forms in zip(examples, spellings, strict=True)]
    sentences = [one.forms for one in (*examples, *copies)]
    numbers = {label: number for number, label in enumerate(labels)}
    gold = np.tile([numbers[label] for one in examples for label in one.labels], 2)
    forms, tokens = numbered(chain.from_iterable(sentences))
    words, lengths = scorer.encode(forms), lengths_of(sentences)
    starts = lengths.cumsum() - lengths
    all_combined = combinations(_held_out_attributes(examples, copies), lengths, neighbours_in(lengths))
    tables = list(map(AdaGrad, scorer.weights))
    epochs = int(np.clip(_MAX_TOKENS_SEEN // len(gold), _MIN_EPOCHS, _MAX_EPOCHS))
    for _ in track(range(epochs), "Training", epochs):
        for batch in np.array_split(random.permutation(len(sentences)), -(-len(sentences) // _BATCH)):
            sizes = lengths[batch]
            places = np.repeat(starts[batch] - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
            rows, neighbours = np.append(tokens[places], len(forms)), neighbours_in(sizes)
            own, own_used = _dropped_out(words.own[rows], random)
            context, context_used = _dropped_out(words.context[rows], random)
            combined, combined_used = _dropped_out(one_hot(all_combined[places]), random)
            dense = words.vectors[rows] * _kept((len(rows), 1), random)
            used: list[Integers | slice] = [own_used, context_used, combined_used, slice(None), slice(None)]
            weights = Weights(*(table[part] for table, part in zip(scorer.weights, used, strict=True)))
            scores = window_sums(Encoded(own, context, dense), combined, weights, np.arange(len(places)), neighbours)
            errors = loss(scores, gold[places], sizes)
            at_home, as_neighbour = np.pad(errors, ((0, 1), (0, 0))), _as_neighbours(errors, neighbours)
            gradients = [own.T @ at_home, context.T @ as_neighbour, combined.T @ errors]
            gradients += dense.T @ at_home, dense.T @ as_neighbour
            for table, gradient, part in zip(tables, gradients, used, strict=True):
                table.step(gradient, part)
    return scorer
