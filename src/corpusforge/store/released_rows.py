"""Queries over the redacted rows, from which a release's files and figures are made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from corpusforge.store.querying import batches, literal, rows, scan
from corpusforge.store.shards import Shards

_YEAR = "left(timestamp, 4)"
_OF_MESSAGES = {"users": "author", "languages": "lang", "years": _YEAR}
_COUNTED_BY = {
    "posts": _OF_MESSAGES | {"flags": "flag", "unread_dates": "unread_timestamp"},
    "tweets": _OF_MESSAGES,
    "sentences": {"splits": "split"},
}
_NEWEST = {"posts": "max(page_timestamp)", "tweets": "max(timestamp)", "articles": "max(timestamp)"}


@dataclass(frozen=True)
class Selection:
    """The rows that go into one file."""

    shards: Shards
    table: str
    """As the shards name it."""
    tier: str | None = None
    sorted_part: tuple[int, int] | None = None
    """For rows that are sorted by id: which of how many equal parts."""

    def _query(self, columns: str) -> str:
        tier = f"WHERE list_contains(tiers, {literal(self.tier)})" if self.tier else ""
        return f"SELECT {columns} FROM {scan(self.shards, self.table)} {tier}"

    def batches(self, columns: Sequence[str]) -> Iterator[Any]:
        if not self.shards.files(self.table):
            return iter(())
        query = self._query(", ".join(f'"{name}"' for name in columns))
        if self.sorted_part and self.sorted_part[1] > 1:
            query += f" QUALIFY ntile({self.sorted_part[1]}) OVER (ORDER BY id) = {self.sorted_part[0]}"
        return batches(self.shards, f"{query} ORDER BY id" if self.sorted_part else query)

    def sample(self, count: int) -> list[bytes]:
        """As lines of JSON."""
        return [line for (line,) in rows(self.shards, f"{self._query('jsonl')} ORDER BY md5(id) LIMIT {count}")]


def _tiers(table: str) -> str:
    return "tiers" if table in ("posts", "tweets") else "[]"


def totals(shards: Shards, table: str) -> Iterator[tuple[Any, ...]]:
    """For each shard and each set of tiers: those two, its rows, its words, its bytes and its newest time."""
    if shards.files(f"released-{table}"):
        figures = f"count(*), sum(words), sum(size), {_NEWEST.get(table, 'NULL')}"
        query = f"SELECT shard, {_tiers(table)}, {figures} FROM {scan(shards, f'released-{table}')} GROUP BY ALL"
        yield from rows(shards, query)


def counts(shards: Shards, table: str) -> Iterator[tuple[Any, ...]]:
    """For each set of tiers and each thing that is counted, such as users: those two, a value, and its rows."""
    if not shards.files(f"released-{table}"):
        return
    released = scan(shards, f"released-{table}")
    if counted := _COUNTED_BY.get(table):
        values = ", ".join(f"{expression} AS {name}" for name, expression in counted.items())
        long = f"UNPIVOT (SELECT {_tiers(table)} AS tiers, {values} FROM {released}) ON {', '.join(counted)}"
        yield from rows(shards, f"SELECT tiers, name, value, count(*) FROM ({long}) GROUP BY ALL")
    if table == "articles":
        gaps = f"SELECT unnest(gaps) AS gap FROM {released}"
        yield from rows(shards, f"SELECT [], 'gaps', gap.template, count(*) FROM ({gaps}) GROUP BY ALL")


def words_by_user(shards: Shards, table: str) -> Iterator[tuple[Any, ...]]:
    """For each set of tiers and each author: those two, and the words."""
    if "users" in _COUNTED_BY.get(table, {}) and shards.files(f"released-{table}"):
        signed = f"{scan(shards, f'released-{table}')} WHERE author IS NOT NULL"
        yield from rows(shards, f"SELECT tiers, author, sum(words) FROM {signed} GROUP BY ALL")


def sizes(shards: Shards, table: str) -> dict[int, int]:
    """The bytes of each shard's lines."""
    if not shards.files(table):
        return {}
    return dict(rows(shards, f"SELECT shard, sum(size) FROM {scan(shards, table)} GROUP BY shard ORDER BY shard"))


def json_examples(shards: Shards, table: str, column: str) -> list[str]:
    """One value of each shape that a column of JSON has."""
    if not shards.files(f"released-{table}"):
        return []
    shapes = f"SELECT min({column}) FROM {scan(shards, f'released-{table}')} GROUP BY json_structure({column})"
    return [example for (example,) in rows(shards, f"{shapes} ORDER BY 1")]


def leaks(shards: Shards, by: str) -> tuple[int, int]:
    """How many pages or authors, and how many texts, are in more than one set."""
    if not shards.files("released-sentences"):
        return 0, 0
    group = "document_id" if by == "page" else "author"

    def count(key: str) -> str:
        groups = f"FROM {scan(shards, 'released-sentences')} WHERE {key} IS NOT NULL GROUP BY hash({key})"
        return f"(SELECT count(*) FROM (SELECT 1 {groups} HAVING min(split) != max(split)))"

    [(groups, texts)] = rows(shards, f"SELECT {count(group)}, {count('lower(text)')}")
    return groups, texts


def exclusions_and_corrections_met(shards: Shards) -> set[str]:
    tables = [scan(shards, table) for table in ("notes", "notes-pairs") if shards.files(table)]
    return {name for notes in tables for (name,) in rows(shards, f"SELECT DISTINCT unnest(met) FROM {notes}")}
