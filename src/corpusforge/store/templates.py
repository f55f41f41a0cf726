"""A dump's templates, modules, messages and titles, on disk: a large wiki has more than a worker should hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from corpusforge.store.scratch_database import ScratchDatabase

type Entry = tuple[int, str, str]
"""A namespace, a name and its text."""


@dataclass(frozen=True)
class TemplateStore(ScratchDatabase):
    schema = "CREATE TABLE IF NOT EXISTS pages (namespace, name, text, PRIMARY KEY (namespace, name))"

    def add(self, entries: Iterable[Entry]) -> None:
        with self.writing() as database:
            database.executemany("REPLACE INTO pages VALUES (?, ?, ?)", entries)

    def entries(self) -> Iterator[Entry]:
        with self.writing() as database:
            yield from database.execute("SELECT namespace, name, text FROM pages ORDER BY namespace, name")

    def get(self, namespace: int, name: str) -> str | None:
        query = "SELECT text FROM pages WHERE namespace = ? AND name = ?"
        row = self.database.execute(query, (namespace, name)).fetchone()
        return row[0] if row else None
