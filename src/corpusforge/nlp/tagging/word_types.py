"""Sentences as word types and arrays of their numbers."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from corpusforge.nlp.tagging.spellings import Integers

type Sentences = Sequence[Sequence[str]]
type Floats = NDArray[np.float32]


def numbered(tokens: Iterable[str]) -> tuple[list[str], Integers]:
    """The different strings, and each token's place among them."""
    tokens = list(tokens)
    types = list(dict.fromkeys(tokens))
    places = dict(zip(types, range(len(types)), strict=True))
    return types, np.fromiter(map(places.__getitem__, tokens), np.intp, len(tokens))


def lengths_of(sentences: Sentences) -> Integers:
    return np.fromiter(map(len, sentences), np.intp, len(sentences))
