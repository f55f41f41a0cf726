"""Read tables as people save them: JSON, CSV and TSV with any separator and a title above, xlsx, Parquet."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.tables.formulas import unguard
from corpusforge.support.tables.lines import lines_with_endings, read_json, read_lines, suffix_of

type Columns = Mapping[str, Sequence[str]]
"""The fields that a reader knows, each with the other names it goes by, best first."""
type Numbered = tuple[int, Row]
type Cells = Iterable[tuple[int, Sequence[Any]]]
type HeaderTest = Callable[[list[str]], bool]
MAX_CELL_CHARACTERS = 20_000_000
"""Several books. An unclosed quote should not swallow a whole large file."""
HEADER_WITHIN = 30
"""Rows. A title and some notes above a table take fewer."""
log = logging.getLogger(__name__)


def _key(name: object) -> str:
    # fulltext for "Full text" and for full_text
    return re.sub(r"[\s_.-]+", "", str(name)).casefold()


def renaming(names: Iterable[str], columns: Columns) -> dict[str, str]:
    """For each name in a file, the name that we give it."""
    result = {name: name.strip() for name in names}
    found = {_key(name): name for name in reversed(result)}
    for field, others in columns.items():
        if name := next((found[_key(other)] for other in (*others, field) if _key(other) in found), None):
            result = {old: f"{new}_original" if new == field else new for old, new in result.items()} | {name: field}
    return result


def read_table(
    path: Path, columns: Columns, required: Sequence[str] | HeaderTest, wanted: str = ""
) -> Iterator[Numbered]:
    """Rows with their line numbers. The header is the first row that has the required fields, or passes the test.

    `wanted` says in words what a test looks for.
    """

    def is_header(names: list[str]) -> bool:
        fields = list(renaming(names, columns).values())
        return required(fields) if callable(required) else set(required) <= set(fields)

    wanted = wanted if callable(required) else f"a column named {' and '.join(required)}"
    suffix = suffix_of(path)
    if suffix == ".parquet":
        from corpusforge.support.tables.parquet import read_parquet

        yield from _records(path, enumerate(read_parquet(path), 1), columns, is_header, wanted)
    elif suffix in (".jsonl", ".ndjson", ".json"):
        yield from _records(path, read_json(path), columns, is_header, wanted)
    else:
        header, rows = read_grid(path, is_header, wanted)
        yield from _under(path, header, columns, rows)


def read_grid(path: Path, is_header: HeaderTest, wanted: str) -> tuple[list[str], Cells]:
    """The header of a spreadsheet, and the rows under it that are not empty."""
    first: list[Any] = []
    sheets = _sheets(path) if suffix_of(path) == ".xlsx" else {}
    for sheet, cells in sheets.items() or (("", cells) for cells in _dialects(path)):
        rows = ((number, row) for number, row in cells if any(str(cell).strip() for cell in row))
        for _, header in islice(rows, HEADER_WITHIN):
            first = first or list(header)
            if is_header(names := [unguard(str(cell)) for cell in header]):
                if others := [name for name in sheets if name != sheet]:
                    log.warning('%s: only the sheet "%s" is read, not: %s.', path, sheet, ", ".join(others))
                return names, rows
    raise CorpusforgeError(f"{path}: cannot find {wanted}; the first row is {str(first)[:200]}. Name the columns so.")


def _sheets(path: Path) -> dict[str, Cells]:
    from corpusforge.support.tables.workbooks import read_sheets

    sheets: dict[str, Cells] = {name: enumerate(rows, 1) for name, rows in read_sheets(path) if rows}
    if not sheets:
        raise CorpusforgeError(f"{path} is empty. Check that it is the right file.")
    return sheets


def _records(
    path: Path, values: Iterable[tuple[int, Any]], columns: Columns, is_header: HeaderTest, wanted: str
) -> Iterator[Numbered]:
    keys, names = None, {}
    for number, value in values:
        if not isinstance(value, dict) or (tuple(value) != keys and not is_header(list(value))):
            raise CorpusforgeError(f"{path}, record {number}: cannot find {wanted}. Give each record that field.")
        if tuple(value) != keys:
            keys, names = tuple(value), renaming(value, columns)
        yield number, {names[key]: item for key, item in value.items()}


def _under(path: Path, header: list[str], columns: Columns, rows: Cells) -> Iterator[Numbered]:
    while not header[-1].strip():
        header.pop()
    if twice := [name for name, count in Counter(header).items() if name.strip() and count > 1]:
        raise CorpusforgeError(f'{path}: two columns are named "{twice[0]}". Rename one.')
    names = list(map(renaming(header, columns).__getitem__, header))
    for number, row in rows:
        if any(str(cell).strip() for cell in row[len(names) :]):
            raise CorpusforgeError(
                f"{path}, line {number}: {len(row)} cells under {len(names)} column names. "
                "Put quotes around a text that contains the separator."
            )
        if list(row[: len(names)]) != header:  # Files that were joined repeat their header.
            named = zip(names, chain(row, repeat("")), strict=False)
            cells = {
                name: unguard(cell) if isinstance(cell, str) else cell for name, cell in named if name or cell != ""
            }
            yield number, cells


def _dialects(path: Path) -> Iterator[Cells]:
    """The file read with each separator, the likeliest first."""
    head = [line[:2000] for _, line in islice(read_lines(path), HEADER_WITHIN)]
    usual = "\t" if suffix_of(path) == ".tsv" else ","
    # In a file of one column, no separator is on every line; the usual one for the suffix then counts.
    for separator in sorted(",;\t|", key=lambda mark: (-_regularity(head, mark), mark != usual)):
        header = next((line for line in head if separator in line), "")
        is_spaced = separator in header and header.count(separator) == header.count(separator + " ")
        yield _separated(path, separator, separator != "\t" or _is_quoted(path), is_spaced)


def _regularity(lines: list[str], separator: str) -> float:
    widths = [len(row) for row in csv.reader(lines, delimiter=separator) if row]
    same = max(map(widths.count, set(widths) - {1}), default=0)
    return same if 2 * same >= len(widths) else 0


def _is_quoted(path: Path) -> bool:
    """Spreadsheets quote their TSV; scripts do not, and then a text's own quotes would swallow lines."""
    try:
        return not any("\n" in cell and "\t" in cell for _, row in _separated(path, "\t", True) for cell in row)
    except CorpusforgeError:
        return False


def _separated(path: Path, separator: str, quoted: bool, spaced: bool = False) -> Cells:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    reader = csv.reader(
        lines_with_endings(path),
        delimiter=separator,
        strict=True,
        skipinitialspace=spaced,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    start = 1
    try:
        for row in reader:
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise CorpusforgeError(f'{path}, line {start}: {error}. Inside a quoted cell, write a quote as "".') from error
