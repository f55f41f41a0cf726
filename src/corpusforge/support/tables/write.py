"""Write rows as JSON Lines, CSV, TSV, xlsx or Parquet."""

import csv
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import IO, Any

import orjson

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.files import check_writable, replacing
from corpusforge.support.streams import batches
from corpusforge.support.tables.formulas import guard

_JSON = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
_LINES_PER_WRITE = 200
"""Few calls, and a pipe's reader still sees rows soon."""


def write_table(path: Path | None, rows: Iterable[Any], columns: Sequence[str] = ()) -> None:
    """Write dictionaries or records in the format of the file's suffix, or to standard output.

    Without `columns`, a table has every field that any row has.
    """
    if path is None:
        _json_lines(sys.stdout.buffer, rows, columns)
        sys.stdout.buffer.flush()
        return
    check_table_name(path)
    with replacing(path) as partial_path, partial_path.open("wb") as file:
        _WRITERS[path.suffix.lower()](file, rows, columns)


def check_table_name(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise CorpusforgeError(f"{path}: cannot write this format here. End the name in {', '.join(_WRITERS)}.")
    check_writable(path)


def _json_lines(file: IO[bytes], rows: Iterable[Any], columns: Sequence[str]) -> None:
    for batch in batches(rows, _LINES_PER_WRITE):
        file.write(b"".join(map(json_line, batch)))


def _plain(row: Any) -> Row:
    plain: Row = row if isinstance(row, dict) else orjson.loads(orjson.dumps(row, str))
    return plain


def _cell(value: Any) -> Any:
    return orjson.dumps(value).decode() if isinstance(value, (list, dict)) else value


def _grid(rows: Iterable[Any], columns: Sequence[str]) -> Iterator[Iterable[Any]]:
    """The header, then each row's values. Unknown columns are found first, while the rows wait on disk."""
    with TemporaryFile() as spool:
        plain: Iterable[Row] = map(_plain, rows)
        if not columns:
            found: Row = {}
            for row in plain:
                found.update(row)
                spool.write(json_line(row))
            spool.seek(0)
            columns, plain = list(found), map(orjson.loads, spool)
        yield columns
        yield from (map(row.get, columns) for row in plain)


def json_line(row: Any) -> bytes:
    return orjson.dumps(row, str, _JSON)


def separated_lines(delimiter: str, rows: Iterable[Iterable[Any]]) -> Iterator[bytes]:
    """A line of CSV or TSV for each row of values."""
    writer = csv.writer(SimpleNamespace(write=str.encode), delimiter=delimiter)  # It returns what `write` does.
    return (writer.writerow([guard(v) if isinstance(v, str) else _cell(v) for v in values]) for values in rows)


def _separated(delimiter: str, file: IO[bytes], rows: Iterable[Any], columns: Sequence[str]) -> None:
    file.writelines(separated_lines(delimiter, _grid(rows, columns)))


def _workbook(file: IO[bytes], rows: Iterable[Any], columns: Sequence[str]) -> None:
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for line, values in enumerate(_grid(rows, columns)):
            for column, value in enumerate(map(_cell, values)):
                if (sheet.write_string if isinstance(value, str) else sheet.write)(line, column, value):
                    raise CorpusforgeError(
                        f"Row {line:,} or a text in it is beyond what xlsx holds. Write .csv instead."
                    )


def _parquet(file: IO[bytes], rows: Iterable[Any], columns: Sequence[str]) -> None:
    from corpusforge.support.tables.parquet import write_parquet

    write_parquet(file, map(_plain, rows), columns)


_WRITERS: dict[str, Callable[[IO[bytes], Iterable[Any], Sequence[str]], None]] = {
    ".jsonl": _json_lines,
    ".csv": partial(_separated, ","),
    ".tsv": partial(_separated, "\t"),
    ".xlsx": _workbook,
    ".parquet": _parquet,
}
