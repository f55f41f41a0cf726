"""Where the index for queries lies, and whether it is still that of its corpus.

A home has one index, in a folder named by a digest of all that it rests on. Working that digest out means opening the
corpus, which takes longer than a query. So a stamp notes the state of the files from which it was last worked out.
"""

import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import orjson

from corpusforge import __version__
from corpusforge.support.cache import cache_folder
from corpusforge.support.digests import digest
from corpusforge.support.files import note_input

_FOLDER = "corpus.index"
_FORMAT = 1
"""Raise it when an index's files change."""
_COMPARED_BYTES = 2**16
"""All of a recipe, which may be saved twice within one tick of a file system's clock."""
type States = dict[str, str | None]


def delete_indexes(corpus: Path) -> None:
    """They hold texts, which may no longer be shown."""
    shutil.rmtree(corpus / _FOLDER, ignore_errors=True)


def states_of(paths: Iterable[str | Path]) -> States:
    return {str(Path(path).absolute()): _state(Path(path)) for path in paths}


def _state(path: Path) -> str | None:
    """An empty file counts as none: SQLite's readers leave one."""
    with suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as file:
        if start := file.read(_COMPARED_BYTES):
            return digest([path.stat().st_size, path.stat().st_mtime_ns, start.hex()])
    return None


@dataclass(frozen=True)
class IndexHome:
    folder: Path
    way_in: str
    """What the user named. A corpus's folder and another recipe for it do not rest on the same files."""

    @classmethod
    def of_corpus(cls, corpus: Path, named: Path) -> IndexHome:
        return cls(corpus.absolute() / _FOLDER / "current", f"{corpus.resolve()} {named.resolve()}")

    @classmethod
    def of_release(cls, release: Path) -> IndexHome:
        """Never in its folder, which must not change. Its own corpus keeps it, so that an exclusion deletes it."""
        release = release.resolve()
        way_in = str([release, *sorted(release.iterdir())])  # Its files of tags may be downloaded later.
        if release.parent.name == "releases" and (release.parents[1] / "corpus.db").exists():
            return cls(release.parents[1] / _FOLDER / "releases" / release.name, way_in)
        return cls(cache_folder("indexes", digest(str(release))), way_in)

    @property
    def _stamp(self) -> Path:
        """Not beside the index: it has the names of the user's files, which may be those of accounts."""
        return cache_folder("stamps", f"{digest([__version__, _FORMAT, self.way_in])}.json")

    def stamped(self) -> Path | None:
        """The index, if no file that it rests on has been touched."""
        try:
            stamp = orjson.loads(self._stamp.read_bytes())
        except OSError, orjson.JSONDecodeError:
            return None
        for name in stamp["inputs"]:
            note_input(Path(name))
        index = self.folder / stamp["index"]
        return index if index.is_dir() and states_of(stamp["states"]) == stamp["states"] else None

    def renewed(
        self, rests_on: object, states: States, inputs: Iterable[str | Path], write: Callable[[Path], None]
    ) -> Path:
        """Has the index written, unless it is there. `inputs` are the user's files, which no output may replace."""
        from filelock import FileLock

        index, partial = self.folder / digest([__version__, _FORMAT, rests_on]), self.folder / "partial"
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            if not index.is_dir():
                for outdated in filter(Path.is_dir, self.folder.iterdir()):
                    shutil.rmtree(outdated)
                partial.mkdir()
                try:
                    write(partial)
                    partial.rename(index)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
            names = [str(note_input(Path(name)).absolute()) for name in inputs]
            with suppress(OSError):  # A cache that cannot be written costs only time.
                self._stamp.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._stamp.write_bytes(orjson.dumps({"index": index.name, "states": states, "inputs": names}))
        return index
