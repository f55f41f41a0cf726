"""Who added each line of a dump's discussions, on disk because a large wiki has more than a worker should hold."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from corpusforge.store.scratch_database import ScratchDatabase
from corpusforge.wikitext.origins import Origin

type Line = tuple[int, int, int, int, str | None, str | None]
"""A line that a page has now: the page, its place, its hash, its size, and who added it when."""
type Removal = tuple[int, int, str, str | None, str]
"""A line that a page had: the page, its hash, when it was removed, and who added it when."""
_DAYS_FOR_A_MOVE, _SHARE_OF_A_MOVE = 3, 0.6
"""A revision moved text from a page that lost that much of it within so many days. Archives get a header too."""
_MOST_MOVES = 4
"""From a page to its archive, and on when archives are reordered."""


@dataclass(frozen=True)
class HistoryStore(ScratchDatabase):
    schema = """
        CREATE TABLE IF NOT EXISTS lines (page, place, hash, size, by, at, PRIMARY KEY (page, place)) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS removals (page, hash, removed_at, by, at);
        CREATE TABLE IF NOT EXISTS editors (name PRIMARY KEY) WITHOUT ROWID;"""

    @contextmanager
    def filling(self) -> Iterator[HistoryWriter]:
        with self.writing() as database:
            yield HistoryWriter(database)

    def join(self, others: Sequence[Path]) -> None:
        """Take in the other parts of the dump, and follow the text that was moved between pages."""
        with self.writing() as database:
            for other in others:
                database.execute("ATTACH ? AS other", [str(other)])
                for table in "lines", "removals", "editors":
                    database.execute(f"INSERT OR IGNORE INTO {table} SELECT * FROM other.{table}")
                database.commit()
                database.execute("DETACH other")
            database.execute("CREATE INDEX by_line ON removals (hash, removed_at)")
            for _ in range(_MOST_MOVES):
                if not _follow_moves(database):
                    break

    def origins(self, page: int) -> list[Origin | None]:
        found = self.database.execute("SELECT by, at FROM lines WHERE page = ? ORDER BY place", [page])
        return [Origin(by, at) if at else None for by, at in found]

    def has_edited(self, name: str) -> bool:
        return self.database.execute("SELECT 1 FROM editors WHERE name = ?", [name]).fetchone() is not None

    def checksum(self) -> str:
        total = sha256()
        for query in "SELECT page, by, at FROM lines ORDER BY page, place", "SELECT name FROM editors ORDER BY name":
            for row in self.database.execute(query):
                total.update(repr(row).encode())
        return total.hexdigest()


@dataclass(frozen=True)
class HistoryWriter:
    database: sqlite3.Connection

    def add_lines(self, lines: Iterable[Line]) -> None:
        """Of a page that the dump has twice, the first counts."""
        self.database.executemany("INSERT OR IGNORE INTO lines VALUES (?, ?, ?, ?, ?, ?)", lines)

    def add_removals(self, removals: Iterable[Removal]) -> None:
        self.database.executemany("INSERT INTO removals VALUES (?, ?, ?, ?, ?)", removals)

    def add_editor(self, name: str) -> None:
        self.database.execute("INSERT OR IGNORE INTO editors VALUES (?)", [name])


def _follow_moves(database: sqlite3.Connection) -> int:
    """Give moved lines the origin that they had on the page that they left. Returns how many there were."""

    def time(days: int) -> str:
        return f"strftime('%Y-%m-%dT%H:%M:%SZ', lines.at, '{days} days')"

    database.executescript(f"""
        DROP TABLE IF EXISTS temp.earlier; DROP TABLE IF EXISTS temp.moves;

        CREATE TEMP TABLE earlier AS
        SELECT lines.page, place, size, lines.at AS arrival, removals.page AS source,
               removals.by, min(removals.at) AS at
        FROM lines JOIN removals ON removals.hash = lines.hash
        AND removed_at BETWEEN {time(-_DAYS_FOR_A_MOVE)} AND {time(_DAYS_FOR_A_MOVE)}
        WHERE removals.page != lines.page AND removals.at < lines.at
        GROUP BY lines.page, place, source;

        CREATE TEMP TABLE moves AS
        SELECT page, arrival, source
        FROM (SELECT page, arrival, source, sum(size) AS found FROM earlier GROUP BY page, arrival, source)
        JOIN (SELECT page, at AS arrival, sum(size) AS added FROM lines GROUP BY page, at) USING (page, arrival)
        WHERE found >= {_SHARE_OF_A_MOVE} * added;""")
    return database.execute("""
        UPDATE lines SET by = moved.by, at = moved.at
        FROM (SELECT page, place, by, min(at) AS at FROM earlier JOIN moves USING (page, arrival, source)
              GROUP BY page, place) AS moved
        WHERE lines.page = moved.page AND lines.place = moved.place""").rowcount
