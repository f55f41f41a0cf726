"""Write a release from the redacted shards, unless the last one says the same."""

import shutil
from collections.abc import Callable
from functools import partial
from operator import call
from pathlib import Path
from typing import Any

from corpusforge.model.records import Row
from corpusforge.query.index.release_texts import whole_tables
from corpusforge.redaction.corpus import RedactedCorpus
from corpusforge.releases.changes import TableChanges, described, other_changes, table_changes
from corpusforge.releases.documentation import DOCUMENTS, write_documentation
from corpusforge.releases.folders import Released, listed_checksums, number_of, release_folders
from corpusforge.releases.formats import formats_for
from corpusforge.releases.formats.lines import write_lines
from corpusforge.releases.layout import Layout
from corpusforge.releases.summary import identity, summarise
from corpusforge.releases.tables import ReleasedFiles, Table, cut_into_parts, tables_of
from corpusforge.releases.tagged import suffix_of_tags, write_rounds
from corpusforge.store.released_rows import Selection, sizes
from corpusforge.support.digests import checksum, digest
from corpusforge.support.progress import track
from corpusforge.support.running import Runner


def make_release(corpus: RedactedCorpus, latest: Released | None, runner: Runner) -> Released:
    """The folder gets its name only when all is written."""
    folder = corpus.store.folder / "releases" / ".partial"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        return _write(corpus, folder, latest, runner)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _write(corpus: RedactedCorpus, folder: Path, latest: Released | None, runner: Runner) -> Released:
    rounds = write_rounds(folder, corpus)
    checksums = {path.name: checksum(path) for path in folder.iterdir()}
    tables, writers = _plan(corpus, runner, other_files=len(checksums) + len(DOCUMENTS))
    jobs = [partial(_written, writer, folder.absolute() / name) for name, writer in writers.items()]
    checksums |= zip(writers, track(runner.map(call, jobs), "Writing the release", len(jobs)), strict=True)
    checksums = dict(sorted(checksums.items()))
    # Parquet's bytes change with its library's version, and it holds the same as the JSON Lines.
    content = digest(
        [{name: one for name, one in checksums.items() if not name.endswith(".parquet")}, identity(corpus)]
    )
    if latest and latest.summary["content"] == content:
        return latest
    # A number is never given twice, even after its folder was deleted.
    numbers = [corpus.store.get("versions", 0), *map(number_of, release_folders(corpus.store.folder))]
    version = f"v{max(numbers) + 1}"
    summary = {"version": version, "content": content, "rounds": rounds} | summarise(corpus, tables, runner)
    summary |= {"previous": None, "changes": None, "changed_fields": {}, "other_changes": {}}
    if latest:
        summary |= _changes(corpus, latest, folder, summary, checksums, runner)
    write_documentation(folder, summary, tables, checksums, runner)
    for path in folder.iterdir():
        path.chmod(0o444)
    return Released(folder.rename(folder.with_name(version)), is_new=True)


def _plan(
    corpus: RedactedCorpus, runner: Runner, other_files: int
) -> tuple[list[Table], dict[str, Callable[[Path], None]]]:
    """The tables, and for each file what writes it. The slowest come first, so that all workers end together."""
    formats, shards, has_tiers = formats_for(corpus.recipe.release), corpus.shards, bool(corpus.account.get("voters"))
    kinds = [*corpus.tables, "pairs"] if corpus.translations else corpus.tables
    layouts = {kind: Layout.of(corpus, kind) for kind in kinds}
    jobs = [partial(tables_of, shards, layout, len(formats), has_tiers) for layout in layouts.values()]
    tables = [table for of_kind in runner.map(call, jobs) for table in of_kind]
    pretags = {}
    for kind in corpus.pretagged_tables:
        rows = Selection(shards, f"pretags-{kind}")
        pretags[kind] = ReleasedFiles(f"{kind}-pretagged", rows, sizes(shards, rows.table), 1, layouts[kind].is_sorted)
    part_bytes = corpus.recipe.release.part_megabytes * 10**6
    cut_into_parts([*(table.files for table in tables), *pretags.values()], part_bytes, other_files)
    writers: dict[str, Callable[[Path], None]] = {}
    for format_ in reversed(formats):
        for table in sorted(tables, key=lambda table: -table.tally.sizes.total()):
            for name, rows in table.files.parts.items():
                write = partial(format_.write, rows=rows, layout=table.layout, schema=table.schema)
                writers[f"{name}.{format_.suffix}"] = write
    for kind, files in pretags.items():
        for name, rows in files.parts.items():
            writers[f"{name}.{suffix_of_tags(corpus.has_ids_only(kind))}"] = partial(
                write_lines, rows=rows, column="lines"
            )
    return tables, writers


def _written(write: Callable[[Path], None], path: Path) -> str:
    write(path)
    return checksum(path)


def _changes(
    corpus: RedactedCorpus, latest: Released, folder: Path, summary: Row, checksums: dict[str, str], runner: Runner
) -> Row:
    before, after, old_checksums = whole_tables(latest.summary), whole_tables(summary), listed_checksums(latest.path)
    changes = {kind: TableChanges() for kind in after | before}
    jobs: dict[str, Any] = {}
    for kind in changes:
        old, new = before.get(kind, []), after.get(kind, [])
        if [old_checksums[name] for name in old] != [checksums[name] for name in new]:
            files = [latest.path.absolute() / name for name in old], [folder.absolute() / name for name in new]
            jobs[kind] = partial(table_changes, corpus.shards, kind, *files)
    changes |= zip(jobs, runner.map(call, list(jobs.values())), strict=True)
    others = other_changes(latest, summary, identity(corpus), checksums)
    return {"previous": latest.path.name, "other_changes": others} | described(changes)
