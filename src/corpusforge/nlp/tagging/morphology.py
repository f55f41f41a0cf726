"""Features such as Number=Plur. A word gets one of the sets that its tag has in the treebank."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpusforge.model.records import Row
from corpusforge.nlp.tagging.fitting import AdaGrad, Example, fit_scorer
from corpusforge.nlp.tagging.scorer import Scorer
from corpusforge.nlp.tagging.spellings import Integers
from corpusforge.nlp.tagging.vectors import WordVectors
from corpusforge.nlp.tagging.word_types import Floats, Sentences
from corpusforge.support.model_files import Arrays

_SAY_IN_TAGS = 0.5
"""Against the tagger's 1. Agreement in gender or number tells of the tag too."""


def label_of(upos: str | None, feats: str | None) -> str:
    return f"{upos}|{feats or ''}"


def _parts(label: str) -> set[tuple[bool, str]]:
    """Verbs have features of their own: the ending that makes a noun singular may make a verb plural."""
    upos, *feats = label.split("|")
    return {(False, upos), *((upos in ("VERB", "AUX"), feature) for feature in feats)}


def _part_matrix(labels: list[str]) -> Floats:
    """A label's score is the sum of its parts' scores, so a rare one gains by what it shares with common ones."""
    sets = list(map(_parts, labels))
    return np.array([[part in one for one in sets] for part in sorted(set().union(*sets))], np.float32)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


@dataclass
class Morphology:
    labels: list[str]
    """Each is a tag with a set of features."""
    scorer: Scorer
    bias: Floats
    has_say_in_tags: bool
    """Only if it learnt from all that the tagger did."""

    def __post_init__(self) -> None:
        self._parts = _part_matrix(self.labels)
        self._tags, self._feats = zip(*(label.split("|", 1) for label in self.labels), strict=True)

    def scores(self, sentences: Sentences) -> Floats:
        """A row for each token of the sentences, and a column for each label."""
        return self.scorer.scores(sentences) @ self._parts + self.bias

    def features(self, scores: Floats, tags: Sequence[str]) -> list[str]:
        """For each token, the best of the sets that go with its tag."""
        numbers = {tag: number for number, tag in enumerate(self._tags)}
        fits = np.equal.outer([numbers.get(tag, -1) for tag in tags], [numbers[tag] for tag in self._tags])
        best = np.where(fits, scores, -np.inf).argmax(axis=1).tolist()
        return [self._feats[place] if tag in numbers else "" for place, tag in zip(best, tags, strict=True)]

    def with_own_opinion(self, scores: Floats, tags: Sequence[str], probabilities: Floats) -> Floats:
        """The tagger's probabilities of its tags, moved toward what the scores say of them."""
        if not self.has_say_in_tags:
            return probabilities
        own = _softmax(scores) @ np.equal.outer(self._tags, tags).astype(np.float32)
        joint = probabilities * (own**_SAY_IN_TAGS + np.finfo(np.float32).eps)
        return (joint / joint.sum(axis=1, keepdims=True)).astype(np.float32, copy=False)

    @classmethod
    def train(cls, examples: Sequence[Example], vectors: WordVectors, has_say_in_tags: bool) -> Morphology:
        labels = sorted({label for one in examples for label in one.labels})
        parts, bias = _part_matrix(labels), AdaGrad(np.zeros(len(labels), np.float32))

        def loss(part_scores: Floats, gold: Integers, lengths: Integers) -> Floats:
            errors = _softmax(part_scores @ parts + bias.weights)
            errors[np.arange(len(gold)), gold] -= 1
            bias.step(errors.sum(axis=0))
            return errors @ parts.T

        return cls(labels, fit_scorer(examples, labels, vectors, len(parts), loss), bias.weights, has_say_in_tags)

    def saved(self) -> tuple[Row, Arrays]:
        header, arrays = self.scorer.saved()
        return header | {"labels": self.labels, "has_say_in_tags": self.has_say_in_tags}, {**arrays, "bias": self.bias}

    @classmethod
    def loaded(cls, header: Row, arrays: Arrays, vectors: WordVectors) -> Morphology:
        return cls(header["labels"], Scorer.loaded(header, arrays, vectors), arrays["bias"], header["has_say_in_tags"])
