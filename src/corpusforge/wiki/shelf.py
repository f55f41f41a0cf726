"""A dump's templates and interface messages, on disk: a large wiki has more than a worker should hold."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from corpusforge.wiki.dump import Shard
from corpusforge.wiki.site import MESSAGE, TEMPLATE


@dataclass(frozen=True)
class Shelf:
    path: Path

    def fill(self, shards: Iterable[Shard]) -> None:
        pages = (page for shard in shards for page in shard.only(TEMPLATE, MESSAGE).pages())
        rows = ((page.namespace, page.title.partition(":")[2], page.text) for page in pages if page.model == "wikitext")
        with closing(sqlite3.connect(self.path)) as database, database:
            database.executescript(
                "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF;"
                "CREATE TABLE pages (namespace, name, text, PRIMARY KEY (namespace, name))"
            )
            database.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", rows)

    @cached_property
    def _database(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.path.as_uri()}?immutable=1", uri=True, check_same_thread=False)

    def get(self, namespace: int, name: str) -> str | None:
        query = "SELECT text FROM pages WHERE namespace = ? AND name = ?"
        row = self._database.execute(query, (namespace, name)).fetchone()
        return row[0] if row else None
