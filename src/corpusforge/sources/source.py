"""What every kind of source does: cut itself into pieces, and read one piece as typed records."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from corpusforge.model.recipe import Recipe, SourceEntry
from corpusforge.model.records import SourceRecord, Unit
from corpusforge.model.sources import Policy, SourceInfo
from corpusforge.support.digests import fraction
from corpusforge.support.running import Runner

PIECE_WEIGHT = 3_000_000
"""The least that a piece weighs, in bytes of articles: about half a second's work. Most weigh half as much again."""
_HEAVIEST = 4
"""Times that. Chance alone seldom goes so far without an end."""


@dataclass(frozen=True)
class Piece[Place]:
    """What becomes one shard."""

    key: str
    content: str
    """A digest that changes whenever its records could."""
    place: Place
    """Where a worker finds it."""


@dataclass(frozen=True)
class Reading:
    unit: Unit
    records: Sequence[SourceRecord] | None
    """None if the unit is as it was in the last build."""


class Source[Place](ABC):
    """It is pickled and sent to the workers, once `pieces` has returned."""

    policy: ClassVar[Policy]
    keys: ClassVar[frozenset[str]] = frozenset()
    """The keys of [[sources]] that only this kind has."""
    heeds_siblings: ClassVar[bool] = False
    """Whether the files of another source of its kind can change what it reads."""
    info: SourceInfo
    files: dict[str, Path]
    """By the names that the datasheet gives them."""
    settings: object = None
    """All of the recipe that changes what is read."""
    siblings: Sequence[Source[Place]] = ()
    """The corpus's sources of this kind, itself among them, if `heeds_siblings`."""

    @abstractmethod
    def __init__(self, entry: SourceEntry, recipe: Recipe) -> None:
        """Find the files, and fetch them if need be. Read no more than their heads."""

    @staticmethod
    @abstractmethod
    def claims(paths: Sequence[Path]) -> bool:
        """Whether they look like this kind of source."""

    @abstractmethod
    def pieces(self, scratch: Path, runner: Runner) -> list[Piece[Place]]:
        """In order. What has to be read for this is read on the workers, and may be left in `scratch`."""

    @abstractmethod
    def read(self, piece: Piece[Place], earlier: Mapping[str, Unit]) -> Iterator[Reading]:
        """`earlier` has the units that the last build found in this piece, by their content."""


def cut[Item](
    items: Iterable[Item], key: Callable[[Item], object], weight: Callable[[Item], int]
) -> Iterator[tuple[str, list[Item]]]:
    """Runs of items, each with its last item's key.

    The keys decide where runs end, so a new or deleted item changes its own run and as a rule no other.
    """
    run: list[Item] = []
    total = 0
    for item in items:
        run.append(item)
        total += weight(item)
        if total < PIECE_WEIGHT:
            continue
        if total >= _HEAVIEST * PIECE_WEIGHT or fraction(0, key(item)) < 2 * weight(item) / PIECE_WEIGHT:
            yield str(key(item)), run
            run, total = [], 0
    if run:
        yield "", run
