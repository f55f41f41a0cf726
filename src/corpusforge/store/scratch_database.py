"""A SQLite file that one pass over a dump fills, and that all workers then only read."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from corpusforge.support.pickling import fields_only


@dataclass(frozen=True)
class ScratchDatabase:
    path: Path
    schema: ClassVar[str]

    __getstate__ = fields_only

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Only before anything is looked up."""
        with closing(sqlite3.connect(self.path)) as database, database:
            database.executescript(f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; {self.schema}")
            yield database

    @cached_property
    def database(self) -> sqlite3.Connection:
        database = sqlite3.connect(f"{self.path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)
        weakref.finalize(self, database.close)  # A worker's copy has no other moment to close it.
        return database
