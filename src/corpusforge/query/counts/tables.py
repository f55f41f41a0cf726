"""What the counts have in common: what they count, and a table that becomes rows only as it is read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.text.folding import Folding
from corpusforge.query.index.lexicon import Flags, Lexicon
from corpusforge.query.index.reading import Index

_ROWS_AT_ONCE = 1000
"""A page of a list need not wait until all its items are spelt out."""


@dataclass(frozen=True)
class Items:
    """What is counted."""

    attribute: str = "form"
    folding: Folding = "exact"
    punctuation: bool = True
    min_count: int = 1

    def lexicon(self, index: Index) -> Lexicon:
        return index.lexicon(self.attribute, self.folding)

    def are_listed(self, index: Index, counts: np.ndarray) -> Flags:
        """Given each spelling's count."""
        is_frequent = counts >= max(self.min_count, 1)
        return is_frequent if self.punctuation else is_frequent & self.lexicon(index).are_words


@dataclass
class Table:
    name_items: Callable[[np.ndarray], list[str]]
    """Given the numbers of some rows."""
    columns: dict[str, np.ndarray]
    order: np.ndarray
    """The numbers of the rows, from first to last."""

    def __len__(self) -> int:
        return len(self.order)

    def rows(self, offset: int = 0) -> Iterator[Row]:
        names = ["item", *self.columns]
        for start in range(offset, len(self), _ROWS_AT_ONCE):
            chosen = self.order[start : start + _ROWS_AT_ONCE]
            columns = [self.name_items(chosen), *(column[chosen].tolist() for column in self.columns.values())]
            yield from (dict(zip(names, values, strict=True)) for values in zip(*columns, strict=True))


def highest_first(values: np.ndarray) -> np.ndarray:
    """Ties keep their order, which is that of the alphabet."""
    return np.argsort(-values, kind="stable")


def measure_named(name: str, measures: dict[str, np.ndarray]) -> np.ndarray:
    if (key := name.lower().replace("-", "_")) not in measures:
        raise CorpusforgeError(f"The table cannot be sorted by {name}. Use {', '.join(measures)}.")
    return measures[key]
