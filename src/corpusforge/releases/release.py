"""Make a release from the store, unless the last one already says the same."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import orjson

from corpusforge.digests import checksum, digest
from corpusforge.public import Public
from corpusforge.records import Row
from corpusforge.releases.data import write_json_lines, write_other_formats
from corpusforge.releases.papers import write_papers
from corpusforge.releases.summary import identity, summarise
from corpusforge.releases.tagged import write_pretags, write_rounds

_TAGS = [f"inputs of tags of {kind}" for kind in ("posts", "sentences", "tweets")]


@dataclass(frozen=True)
class Released:
    path: Path
    is_new: bool

    @property
    def summary(self) -> Row:
        """The contents of release.json."""
        summary: Row = orjson.loads((self.path / "release.json").read_bytes())
        return summary


def latest_release(folder: Path) -> Released | None:
    found = [path.parent for path in folder.glob("releases/v*/release.json") if re.fullmatch(r"v\d+", path.parent.name)]
    return Released(max(found, key=lambda path: int(path.name[1:])), is_new=False) if found else None


def make_release(public: Public, workers: int) -> Released:
    store, recipe = public.store, public.recipe
    latest = latest_release(store.folder)
    inputs = digest(
        [
            store.get("built from"),
            recipe.model_dump(),
            *map(store.get, _TAGS),
            store.value("SELECT count(*) FROM annotations"),
        ]
    )
    if latest and store.get("released") == [inputs, latest.path.name]:
        return latest
    partial = store.folder / "releases" / ".partial"
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        released = _write(public, partial, latest, workers)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    with store.db:
        store.set("released", [inputs, released.path.name])
        store.set("versions", max(store.get("versions", 0), int(released.path.name[1:])))
    return released


def _write(public: Public, folder: Path, latest: Released | None, workers: int) -> Released:
    tables = [table for kind in public.kinds for table in write_json_lines(folder, public, kind)]
    write_pretags(folder, public)
    rounds = write_rounds(folder, public)
    checksums = {path.name: checksum(path) for path in folder.iterdir()}
    content = digest([checksums, identity(public)])
    if latest and latest.summary["content"] == content:
        return latest
    # A number is never given twice, even after its folder was deleted.
    version = f"v{max(public.store.get('versions', 0), int(latest.path.name[1:]) if latest else 0) + 1}"
    write_other_formats(folder, tables, identity(public)["formats"][1:], workers)
    summary = {"version": version, "content": content, "rounds": rounds} | summarise(
        public, tables, folder, latest.path if latest else None
    )
    write_papers(folder, summary, tables, checksums)
    for path in folder.iterdir():
        path.chmod(0o444)
    return Released(folder.rename(folder.with_name(version)), is_new=True)
