"""A list of words, each with its variety and its concept, as arrays of numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from corpusforge.atlas.tables import Floats
from corpusforge.model.errors import CorpusforgeError

type Integers = NDArray[np.int64]
GAP = 0
"""The number of no sound. It fills the rows of short words, and stands opposite a sound that was lost."""
MAX_SOUNDS = 1000
"""Far more than any alphabet has. The tables of scores take the square of it."""
_CONTEXT, _CONTEXT_DOUBT = 3, 10.0
"""The sounds after a sound that predict it, and how many words must share them to be half believed."""
_LEAST_WEIGHT = 0.2
"""Even an ending that all words have says a little."""


@dataclass(order=True)
class Entry:
    concept: str
    variety: str
    segments: list[str]
    row: int | None = field(default=None, compare=False)
    """Its place among the table's rows."""


def _numbered(names: list[str]) -> tuple[list[str], Integers]:
    """The different names in order, and each name's place among them."""
    places = {name: place for place, name in enumerate(sorted(set(names)))}
    return list(places), np.array([places[name] for name in names], np.int64)


class WordList:
    """The arrays have a row for each entry. Segments count as one where `sound_of` gives the same for them."""

    def __init__(self, entries: Iterable[Entry], sound_of: Callable[[str], str]) -> None:
        self.entries = sorted(entries)  # So that the order of a table's rows changes no result.
        self.varieties, self.variety_of = _numbered([entry.variety for entry in self.entries])
        self.concepts, self.concept_of = _numbered([entry.concept for entry in self.entries])
        self.sounds, numbers = _numbered(["", *(sound_of(one) for entry in self.entries for one in entry.segments)])
        if len(self.sounds) > MAX_SOUNDS:
            raise CorpusforgeError(
                f"The words have over {MAX_SOUNDS:,} different sounds. In `segments`, put a space after each sound."
            )
        self.lengths = np.array([len(entry.segments) for entry in self.entries])
        self.codes = np.full((len(self.entries), self.lengths.max()), GAP)
        self.codes[np.arange(self.codes.shape[1]) < self.lengths[:, None]] = numbers[1:]

    @cached_property
    def by_variety(self) -> list[Integers]:
        return [np.flatnonzero(self.variety_of == variety) for variety in range(len(self.varieties))]

    @cached_property
    def by_concept(self) -> list[Integers]:
        return np.split(np.arange(len(self.entries)), np.bincount(self.concept_of).cumsum()[:-1])

    @cached_property
    def inventories(self) -> list[Integers]:
        """Each variety's sounds, after the gap."""
        return [np.union1d([GAP], self.codes[members]) for members in self.by_variety]

    @cached_property
    def own_codes(self) -> Integers:
        """As `codes`, but by each sound's place in its variety's inventory."""
        codes = np.empty_like(self.codes)
        for members, inventory in zip(self.by_variety, self.inventories, strict=True):
            codes[members] = np.searchsorted(inventory, self.codes[members])
        return codes

    @cached_property
    def weights(self) -> Floats:
        """How much each sound tells, up to 1. An ending that many of a variety's words have tells little."""
        weights = np.zeros(self.codes.shape)
        for members in self.by_variety:
            words = [self.codes[word, : self.lengths[word]].tolist() for word in members]
            for word, found in zip(members, _surprises(words), strict=True):
                weights[word, : len(found)] = found
        return weights


def _surprises(words: Sequence[list[int]]) -> Iterable[list[float]]:
    """Each sound's information given the sounds after it, as a share of its information alone.

    The word itself is taken out of the counts, or every word would predict itself.
    """
    ended = [(*word, GAP) for word in words]
    runs = Counter(
        word[at : at + size] for word in ended for size in range(1, _CONTEXT + 2) for at in range(len(word) - size + 1)
    )
    total = sum(map(len, ended))
    for word in ended:
        shares = []
        for at in range(len(word) - 1):
            alone = chance = runs[word[at : at + 1]] / total
            for end in range(at + 2, min(at + _CONTEXT + 1, len(word)) + 1):
                together, context = runs[word[at:end]] - 1, runs[word[at + 1 : end]] - 1
                chance = (together + _CONTEXT_DOUBT * chance) / (context + _CONTEXT_DOUBT)
            shares.append(min(max(np.log(chance) / np.log(alone), _LEAST_WEIGHT), 1.0))
        yield shares
