"""From a shard's own records to those that others may see, unit by unit. Each table has a subclass."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, NamedTuple
from zlib import crc32

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpusforge.model.records import (
    MESSAGE_TABLES,
    Article,
    Document,
    Languages,
    Sentence,
    ThreadedPost,
    Tweet,
    numbered_id,
)
from corpusforge.model.released import RELEASED_TABLES, ReleasedRecord
from corpusforge.model.sources import Policy, SourceInfo
from corpusforge.redaction.other_columns import OtherColumns
from corpusforge.redaction.rules import Rules
from corpusforge.store.columns import Table, records_of, values_of
from corpusforge.store.shards import ShardTables


@dataclass(slots=True)
class Redacted:
    shown: ReleasedRecord | None
    """None if it is excluded."""
    own: ThreadedPost | Tweet | Article | Document | Sentence
    own_author: str | None = None
    model_languages: Languages | None = None
    """Before people overruled them."""


class Run(NamedTuple):
    """The rows of one unit in a table."""

    key: str
    """Changes with the unit, and with which of its rows repeat others."""
    start: int
    stop: int


def own_columns(table: str, rules: Rules) -> list[str]:
    """A released table's, less those that the user's files add."""
    unused = {"extra"} if rules.recipe.lid.authors else {"extra", "author_label"}
    return [field.name for field in fields(RELEASED_TABLES[table]) if field.name not in unused]


class Redactor[Own: (ThreadedPost, Tweet, Article, Document, Sentence)](ABC):
    table: ClassVar[str]
    own_type: type[Own]
    reason_column: ClassVar[str] = "dropped"
    """Where the rest of the corpus has its say on a row."""

    def __init__(
        self, rules: Rules, other: OtherColumns, source: SourceInfo, policy: Policy, shard: ShardTables
    ) -> None:
        self.rules, self.other_columns, self.source, self.policy, self.shard = rules, other, source, policy, shard
        genre = policy.genres[self.table]
        self.masks, self.excluded = rules.masks[genre], rules.exclusions[genre]

    @abstractmethod
    def redact(self, unit: list[Own], languages: list[Languages]) -> Iterator[Redacted]:
        """Only posts and tweets have `languages`."""

    @property
    def needs_dropped_rows(self) -> bool:
        return False

    def load(self, is_wanted: NDArray[np.bool_]) -> list[Own]:
        return records_of(self.own_type, self._rows, is_wanted)

    @cached_property
    def _rows(self) -> Any:
        """With the reasons for which the rest of the corpus drops a row."""
        rows, name = self.shard[self.table], self.reason_column
        for verdicts in self.verdicts():
            rows = rows.drop_columns(name).append_column(name, pc.coalesce(rows[name], verdicts["dropped"]))
        return rows

    def verdicts(self) -> list[Table]:
        """The tables in which later stages may drop its rows."""
        repeats = self.shard.get(f"repeats-{self.table}")
        return [] if repeats is None else [repeats]

    @cached_property
    def _numbers(self) -> NDArray[np.int64]:
        """Each row's number among those with its id, and 0 if it is dropped."""
        repeats = self.shard.get(f"repeats-{self.table}")
        numbers = np.ones(len(self._rows), np.int64) if repeats is None else repeats["number"].to_numpy()
        if "dropped" in self._rows.column_names:
            return np.where(self._rows["dropped"].is_null().to_numpy(), numbers, 0)
        return numbers

    def runs(self) -> list[Run]:
        encoded = pc.run_end_encode(self._rows["key"].combine_chunks())
        stops: list[int] = values_of(encoded.run_ends)
        has_column = self.reason_column in self._rows.column_names
        states = 2 * self._numbers + (has_column and self._rows[self.reason_column].is_valid().to_numpy())
        return [
            Run(f"{self.table} {key} {crc32(states[start:stop].data)}", start, stop)
            for key, start, stop in zip(values_of(encoded.values), [0, *stops], stops, strict=False)
        ]

    def __call__(self, runs: Sequence[Run]) -> Iterator[list[Redacted]]:
        """For each run, its rows that are not dropped."""
        is_wanted = np.zeros(len(self._rows), bool)
        for run in runs:
            is_wanted[run.start : run.stop] = True
        if not self.needs_dropped_rows:
            is_wanted &= self._numbers > 0
        records = self.load(is_wanted)
        languages = []
        if self.table in MESSAGE_TABLES:
            languages = records_of(Languages, self.shard[f"languages-{self.table}"], is_wanted)
        numbers = self._numbers[is_wanted]
        for place in np.flatnonzero(numbers > 1).tolist():
            records[place].id = numbered_id(records[place].id, numbers[place])
        start = 0
        for stop in is_wanted.cumsum()[[run.stop - 1 for run in runs]].tolist():
            yield list(self.redact(records[start:stop], languages[start:stop])) if stop > start else []
            start = stop
