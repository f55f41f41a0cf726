"""What can be rebuilt lies in Parquet files, a few for each shard. Workers write them, and none ever changes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

import pyarrow as pa
import pyarrow.parquet as pq

from corpusforge.model.errors import CorpusforgeError
from corpusforge.store.columns import Table

FOLDER = "corpus.shards"
# One of our files, or one that a killed worker had begun: posts-9f86d081884c7d659a2feaa0c55ad015.parquet
_OUR_FILE = re.compile(r"[\w-]+-[0-9a-f]{32}\.(?:parquet|partial)")


@dataclass(frozen=True)
class Output:
    """What one stage made of one shard."""

    settings: str
    """A digest. While it stays, the rows can be used again."""
    inputs: str
    """A digest. While it stays too, the files can."""
    files: dict[str, str]
    """By table. One without rows has no file."""


@dataclass
class Shard:
    """A run of one source's units, with all that the stages have made of it."""

    key: str
    """The same in the next build, as long as the run ends at the same unit."""
    source: str
    content: str
    """A digest of what the source had in it."""
    outputs: dict[str, Output] = field(default_factory=dict)
    """By stage."""

    @property
    def files(self) -> dict[str, str]:
        return {table: name for output in self.outputs.values() for table, name in output.files.items()}


@dataclass(frozen=True)
class Shards:
    """A corpus's shards, in its order."""

    folder: Path
    members: Sequence[Shard]

    def of_sources(self, names: Iterable[str]) -> Shards:
        wanted = set(names)
        return Shards(self.folder, [shard for shard in self.members if shard.source in wanted])

    def files(self, *tables: str) -> list[str]:
        return [name for shard in self.members for table, name in shard.files.items() if table in tables]

    def has(self, output: Output) -> bool:
        return all((self.folder / name).exists() for name in output.files.values())

    @property
    def is_whole(self) -> bool:
        return all(self.has(output) for shard in self.members for output in shard.outputs.values())

    def check(self) -> None:
        if not self.is_whole:
            raise CorpusforgeError(f"Files are missing from {self.folder}. Run `corpusforge build` to make them again.")

    def delete_other_files(self) -> None:
        wanted = {name for shard in self.members for name in shard.files.values()}
        for path in self.folder.iterdir():
            if path.name not in wanted and _OUR_FILE.fullmatch(path.name):
                path.unlink()


class ShardTables:
    """One shard's tables, each read when it is first asked for."""

    def __init__(self, folder: Path, files: dict[str, str]) -> None:
        self._folder, self._files = folder, files
        self._tables: dict[str, Table] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def __getitem__(self, name: str) -> Table:
        if name not in self._tables:
            self._tables[name] = self.columns(name)
        return self._tables[name]

    def columns(self, name: str, *columns: str) -> Table:
        """Only some of a table, or else all."""
        try:
            with pq.ParquetFile(self._folder / self._files[name], page_checksum_verification=True) as file:
                return file.read(list(columns) or None, use_threads=False)
        except (pa.ArrowInvalid, OSError) as error:
            raise damage_error(self._folder, error) from error

    def get(self, name: str) -> Table | None:
        return self[name] if name in self._files else None


def damage_error(folder: Path, cause: Exception) -> CorpusforgeError:
    return CorpusforgeError(f"A file in {folder} cannot be read ({cause}). Delete that folder, and build again.")


def write_tables(folder: Path, tables: dict[str, Table]) -> dict[str, str]:
    """Returns the files' names. Those follow from their bytes, so the next stage sees when nothing has changed."""
    return {name: _write(folder, name, table) for name, table in tables.items() if len(table)}


def _write(folder: Path, name: str, table: Table) -> str:
    buffer = pa.BufferOutputStream()
    # These files are written as often as they are read, so nothing is spent on making them small.
    pq.write_table(
        table.combine_chunks(),
        buffer,
        compression="lz4",
        use_dictionary=False,
        write_statistics=False,
        store_schema=False,
        write_page_checksum=True,
    )
    data = buffer.getvalue()
    path = folder / f"{name}-{sha256(data).hexdigest()[:32]}.parquet"
    partial = folder / f"{name}-{uuid4().hex}.partial"
    partial.write_bytes(data)
    partial.replace(path)
    return path.name
