"""The default tagger: a conditional random field."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from corpusforge.model.records import Row
from corpusforge.nlp.tagging.fitting import AdaGrad, Example, fit_scorer
from corpusforge.nlp.tagging.scorer import Scorer
from corpusforge.nlp.tagging.spellings import Integers, hashes_of
from corpusforge.nlp.tagging.vectors import WordVectors
from corpusforge.nlp.tagging.word_types import Floats, Sentences, lengths_of
from corpusforge.support.lockstep import lockstep
from corpusforge.support.model_files import Arrays


def _marginals(emissions: Floats, lengths: Integers, moves: Floats) -> tuple[Floats, Floats]:
    """Forward-backward for all sentences at once: each token's tag probabilities, and the expected tag pairs."""
    starts, alive = lockstep(lengths)
    # All first tokens, then all second ones, so that a step works on a slice. A token is a column.
    places = np.concatenate([starts[:size] + step for step, size in enumerate(alive)])
    edges = [0, *alive.cumsum().tolist()]
    steps = [(slice(a, a + c - b), slice(b, c)) for (a, b), (_, c) in pairwise(pairwise(edges))]
    local, odds = emissions.take(places, axis=0).T.copy(), np.exp(moves)
    local = np.exp(local - local.max(axis=0))
    forward, backward, pairs = local.copy(), np.ones_like(local), np.zeros_like(odds)
    for before, at in steps:
        step = local[:, at] * (odds.T @ forward[:, before])
        forward[:, at] = step / step.sum(axis=0)
    for before, at in reversed(steps):
        ahead, behind = local[:, at] * backward[:, at], forward[:, before]
        step = odds @ ahead
        pairs += (behind / (behind * step).sum(axis=0)) @ ahead.T
        backward[:, before] = step / step.sum(axis=0)
    forward *= backward
    marginals = np.empty_like(emissions)
    marginals[places] = (forward / forward.sum(axis=0)).T
    return marginals, pairs * odds


@dataclass
class Crf:
    tags: list[str]
    scorer: Scorer
    moves: Floats
    """The score of each tag after each."""

    def probabilities(self, sentences: Sentences) -> Floats:
        """A row for each token of the sentences, and a column for each tag."""
        if not any(sentences):
            return np.zeros((0, len(self.tags)), np.float32)
        return _marginals(self.scorer.scores(sentences), lengths_of(sentences), self.moves)[0]

    @classmethod
    def train(cls, examples: Sequence[Example], vectors: WordVectors) -> Crf:
        tags = sorted({tag for one in examples for tag in one.labels})
        moves = AdaGrad(np.zeros((len(tags), len(tags)), np.float32))

        def loss(scores: Floats, gold: Integers, lengths: Integers) -> Floats:
            errors, pairs = _marginals(scores, lengths, moves.weights)
            errors[np.arange(len(gold)), gold] -= 1
            followers = np.delete(np.arange(len(gold)), lengths.cumsum() - lengths)
            np.subtract.at(pairs, (gold[followers - 1], gold[followers]), 1)
            moves.step(pairs)
            return errors

        return cls(tags, fit_scorer(examples, tags, vectors, len(tags), loss), moves.weights)

    def saved(self) -> tuple[Row, Arrays]:
        header, arrays = self.scorer.saved()
        return header | {"tags": self.tags}, {**arrays, **self.scorer.vectors.saved(), "moves": self.moves}

    @classmethod
    def loaded(cls, header: Row, arrays: Arrays) -> Crf:
        if "own_features" in header:
            arrays = _from_format_1(header, arrays)
        vectors = WordVectors(arrays["words"], arrays["vectors"])
        return cls(header["tags"], Scorer.loaded(header, arrays, vectors), arrays["moves"])


def _from_format_1(header: Row, arrays: Arrays) -> Arrays:
    """It listed its features by name, and had no vectors."""
    upgraded = {**arrays, **WordVectors().saved()}
    for table in ("own", "context"):
        upgraded[f"{table}_features"], rows = np.unique(hashes_of(header[f"{table}_features"]), return_index=True)
        upgraded[table], upgraded[f"{table}_vector"] = arrays[table][rows], arrays[table][:0]
    return upgraded
