"""Broad identifiers behind one interface."""

from collections.abc import Callable, Collection
from typing import Protocol

from corpusforge.model.languages import identifier_language
from corpusforge.nlp.lid.batch import Batch, Scores

type Column = Callable[[Batch], Scores]


class Identifier(Protocol):
    name: str

    @property
    def renamed(self) -> Collection[str]:
        """Its own codes for the members that stand for their macrolanguages."""

    @property
    def labels(self) -> list[str]: ...

    def scores(self, batch: Batch) -> Scores:
        """A row per text and a column per label, on the scale of log probabilities."""

    def teach(self, training_text: Batch) -> Column | None:
        """Scores for one more language, on the same scale as the others; None if the identifier cannot."""


def renamed_in(languages: dict[str, str]) -> set[str]:
    return set(map(identifier_language, languages)) - set(languages.values())
