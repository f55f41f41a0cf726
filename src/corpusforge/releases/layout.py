"""The columns of a released table."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import orjson
import pyarrow as pa

from corpusforge.model.released import RELEASED_TABLES, ReleasedRecord
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.redaction.redactor import own_columns
from corpusforge.store.columns import columns_of
from corpusforge.store.released_rows import json_examples
from corpusforge.store.shards import Shards
from corpusforge.support.tables.parquet import type_for
from corpusforge.support.tables.texts import extended

_NOT_WITH_IDS = ("author", "timestamp", "text", "lat", "lon", "author_label")


@dataclass(frozen=True)
class Layout:
    table: str
    own: list[str]
    """Fields of its record."""
    other: dict[str, str]
    """The user's own columns: each one's name in the release, and its key in the record's `extra`."""
    has_own_ids: bool
    """In a release of ids."""

    @classmethod
    def of(cls, corpus: RedactedCorpus, table: str) -> Layout:
        own, ids_only = own_columns(table, corpus.rules), corpus.has_ids_only(table)
        names = corpus.redaction.other_columns.names(table)
        renamed = extended(dict(zip(names, names, strict=True)), dict.fromkeys(own))
        other = {shown: name for shown, name in renamed.items() if name is not None}
        return cls(table, [name for name in own if not (ids_only and name in _NOT_WITH_IDS)], other, ids_only)

    @property
    def columns(self) -> list[str]:
        return [*self.own, *self.other]

    @property
    def is_sorted(self) -> bool:
        """In a file's order, the neighbours of one known tweet would give away the others."""
        return self.table == "tweets"

    def values(self, records: Iterable[ReleasedRecord]) -> list[tuple[Any, ...]]:
        """Each record's, in the order of the columns."""
        own, extra = attrgetter(*self.own), attrgetter("extra")
        if not self.other:
            return list(map(own, records))
        return [(*own(record), *map(extra(record).get, self.other.values())) for record in records]

    def schema(self, shards: Shards) -> Any:
        """Arrow's. What the record does not declare is found from the rows."""
        types = {}
        for column in columns_of(RELEASED_TABLES[self.table]):
            if column.name in self.own:
                is_json = column.is_json
                types[column.name] = type_for(self._examples(shards, column.name)) if is_json else column.type
        extras = self._examples(shards, "extra") if self.other else []
        types |= {shown: type_for(extra.get(name) for extra in extras) for shown, name in self.other.items()}
        return pa.schema(types)

    def _examples(self, shards: Shards, column: str) -> list[Any]:
        return list(map(orjson.loads, json_examples(shards, self.table, column)))
