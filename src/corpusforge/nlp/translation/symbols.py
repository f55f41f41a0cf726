"""Write each word as one character, so that sentences are aligned, cut and counted as fast as strings are."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from corpusforge.model.errors import CorpusforgeError

BREAK, UNKNOWN = "\0", "\1"
"""The first stands before and after a text, and between a phrase and its translation."""
_MOST = 1_000_000
"""Unicode has little more."""


class Symbols:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys(names))
        if len(self.names) > _MOST:
            raise CorpusforgeError(f"The pairs have over {_MOST:,} different words. Train on a part of them.")
        self.symbol_of = {name: chr(number) for number, name in enumerate(self.names, ord(UNKNOWN) + 1)}
        self.name_of = {symbol: name for name, symbol in self.symbol_of.items()}

    def written(self, names: Sequence[str]) -> str:
        return "".join([self.symbol_of.get(name, UNKNOWN) for name in names])


def to_numbers(symbols: str) -> NDArray[np.uint32]:
    return np.frombuffer(symbols.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_numbers(numbers: NDArray[np.uint32]) -> str:
    return numbers.tobytes().decode("utf-32-le", "surrogatepass")
