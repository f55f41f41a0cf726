"""A trained identifier for any labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusforge.model.errors import CorpusforgeError
from corpusforge.nlp.lid.batch import Batch, Labels, Scores, log_softmax
from corpusforge.nlp.lid.bayes import groups_in
from corpusforge.nlp.lid.engines import ENGINES, Scorer, Training, engines_named
from corpusforge.nlp.lid.lexicon import Lexicon
from corpusforge.support.digests import digest
from corpusforge.support.model_files import Arrays, load_model, save_model

_FOREIGN_FIT = 0.7
"""Of the fit that the batch's better texts have. Texts in a trained language seldom fall below it."""


def _digests(texts: Iterable[str]) -> NDArray[np.uint64]:
    return np.array([int(digest(" ".join(text.lower().split())), 16) for text in texts], np.uint64)


@dataclass
class Model:
    engines: list[str]
    lexicon: Lexicon
    arrays: Arrays
    name: str = "model"
    renamed = ()

    @classmethod
    def train(
        cls, examples: list[tuple[str, str]], engine: str = "auto", base: str | None = None, epochs: int | None = None
    ) -> Model:
        """From (label, text) pairs. A repeat counts once, or it would be held out and still be known."""
        if epochs is not None and epochs < 1:
            raise CorpusforgeError("--epochs must be at least 1.")
        examples = list(dict.fromkeys(examples))
        engines = engines_named(engine, tunes=bool(base or epochs))
        lexicon = Lexicon.count(examples)
        if sum(map(bool, lexicon.words.values())) < 2:
            raise CorpusforgeError("Training needs texts with at least two different labels.")
        numbers = {label: number for number, label in enumerate(lexicon.labels)}
        texts, labels = [text for _, text in examples], np.array([numbers[label] for label, _ in examples])
        training = Training(texts, labels, lexicon, base, epochs)
        arrays = {name: array for used in engines for name, array in ENGINES[used].fit(training).items()}
        return cls(engines, lexicon, arrays | {"seen": _digests(texts)})

    @classmethod
    def load(cls, path: Path) -> Model:
        header, arrays = load_model(path, "lid")
        return cls(header["engines"], Lexicon(header["words"]), arrays)

    def save(self, path: Path) -> None:
        save_model(path, "lid", {"engines": self.engines, "words": self.lexicon.words}, self.arrays)

    @property
    def labels(self) -> list[str]:
        return self.lexicon.labels

    @property
    def close_groups(self) -> list[Labels]:
        """Labels that naive Bayes tells apart less well than this model does."""
        return list(groups_in(self.arrays).values())

    @cached_property
    def _scorers(self) -> list[Scorer]:
        return [ENGINES[engine].scorer(self.arrays, self.lexicon) for engine in self.engines]

    def scores(self, batch: Batch) -> Scores:
        return np.mean([log_softmax(score(batch)) for score in self._scorers], axis=0)

    def teach(self, training_text: Batch) -> None:
        return None

    def recognises(self, batch: Batch, scores: Scores) -> NDArray[np.bool_]:
        """False for texts with so many n-grams that are new to their label that they may be in another language."""
        known = batch.features @ (self.lexicon.counts(batch) > 0).astype(np.float32)
        fit = known[np.arange(len(batch)), scores.argmax(axis=1)] / batch.mass
        return fit >= _FOREIGN_FIT * np.quantile(fit, 0.75)

    def has_seen(self, texts: Iterable[str]) -> int:
        """How many of the texts were in the training data."""
        return int(np.isin(_digests(texts), self.arrays["seen"]).sum())
