"""Patterns over a run of words, and where they match.

Matching goes backwards, for all places at once. Each node is given the places from which the rest of the pattern
matches, each with the nearest end of such a match, and gives the same for itself and that rest. So no place is tried
twice, and the work grows with the corpus and not with the number of ways to match.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpusforge.query.index.lexicon import Flags
from corpusforge.query.index.reading import Part
from corpusforge.query.time_limit import seconds_left

type Places = NDArray[np.signedinteger]
type Test = Callable[[Part], Flags]
"""Says of each word, or each piece, whether it will do."""


class Matches(NamedTuple):
    starts: Places
    """No two are the same."""
    stops: Places

    def where(self, wanted: Flags) -> Matches:
        chosen = np.flatnonzero(wanted)
        return Matches(self.starts.take(chosen), self.stops.take(chosen))


class _Run:
    """One part's words or pieces. Each test is applied once."""

    def __init__(self, part: Part, column: str) -> None:
        self._part, self.is_edge = part, part[column] == 0
        self._passed: dict[Test, Flags] = {}

    def passes_before(self, test: Test) -> Flags:
        """For each place, whether what stands before it passes."""
        if test not in self._passed:
            self._passed[test] = np.roll(test(self._part) & ~self.is_edge, 1)
        return self._passed[test]

    def everywhere(self) -> Matches:
        places = np.arange(len(self.is_edge))
        return Matches(places, places)


class _Nearest:
    """The nearest end that is known for each place."""

    def __init__(self, run: _Run) -> None:
        self._none = len(run.is_edge)
        self._stops = np.full(self._none, self._none)

    def add(self, found: Matches) -> Matches:
        """Returns those that were nearer."""
        nearer = found.where(found.stops < self._stops.take(found.starts))
        self._stops[nearer.starts] = nearer.stops
        return nearer

    def all(self) -> Matches:
        starts = np.flatnonzero(self._stops < self._none)
        return Matches(starts, self._stops.take(starts))


class Pattern(ABC):
    @abstractmethod
    def before(self, rest: Matches, run: _Run) -> Matches: ...

    @property
    @abstractmethod
    def may_be_empty(self) -> bool: ...

    def matches(self, part: Part, column: str) -> Matches:
        """As CWB has them: from each start the shortest, and none that lies inside another. In order."""
        run = _Run(part, column)
        found = self.before(run.everywhere(), run)
        return found.where(found.stops > np.maximum.accumulate(np.append(0, found.stops))[:-1])


@dataclass(frozen=True)
class One(Pattern):
    test: Test
    may_be_empty = False

    def before(self, rest: Matches, run: _Run) -> Matches:
        starts, stops = rest.where(run.passes_before(self.test).take(rest.starts))
        return Matches(starts - 1, stops)


@dataclass(frozen=True)
class SentenceEdge(Pattern):
    is_start: bool
    may_be_empty = True

    def before(self, rest: Matches, run: _Run) -> Matches:
        return rest.where(run.is_edge.take(rest.starts - self.is_start))


@dataclass(frozen=True)
class Series(Pattern):
    items: Sequence[Pattern]

    @property
    def may_be_empty(self) -> bool:
        return all(item.may_be_empty for item in self.items)

    def before(self, rest: Matches, run: _Run) -> Matches:
        for item in reversed(self.items):
            rest = item.before(rest, run)
        return rest


@dataclass(frozen=True)
class Choice(Pattern):
    options: Sequence[Pattern]

    @property
    def may_be_empty(self) -> bool:
        return any(option.may_be_empty for option in self.options)

    def before(self, rest: Matches, run: _Run) -> Matches:
        nearest = _Nearest(run)
        for option in self.options:
            nearest.add(option.before(rest, run))
        return nearest.all()


@dataclass(frozen=True)
class Repetition(Pattern):
    item: Pattern
    least: int
    most: float

    @property
    def may_be_empty(self) -> bool:
        return self.least == 0 or self.item.may_be_empty

    def before(self, rest: Matches, run: _Run) -> Matches:
        nearest, times = _Nearest(run), 0
        while len(rest.starts):
            seconds_left()
            if times >= self.least:  # Only a place that has gained a nearer end can give one to others.
                rest = nearest.add(rest)
            if times == self.most:
                break
            rest, times = self.item.before(rest, run), times + 1
        return nearest.all()
