"""Files of texts, with or without labels."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import orjson

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.support.tables.lines import read_lines, suffix_of
from corpusforge.support.tables.read import HEADER_WITHIN, Columns, read_table, renaming
from corpusforge.support.tables.values import usual_spellings

type Texts = str | Path | Iterable[str | Row]
"""A file's name, or the texts themselves."""
TEXT_NAMES = ("text", "full_text", "tweet_text", "tweet", "content", "sentence")
_LABEL_NAMES = ("label", "labels", "variety", "dialect", "language", "lang")
# A cell as a spreadsheet quotes it: "she said ""no"""
_SPREADSHEET_QUOTES = re.compile(r'"(?:[^"]*"")+[^"]*"')


def is_plain(path: Path) -> bool:
    return suffix_of(path) in (".txt", ".text", "")


def rows_of(texts: Texts) -> Iterator[Row]:
    """One row for each string, for each line of a .txt file, or for each row of a table with a text column."""
    if not isinstance(texts, str | Path):
        return ({"text": text} if isinstance(text, str) else text for text in texts)
    if is_plain(Path(texts)):
        return ({"text": line} for _, line in read_lines(Path(texts)))
    return (row | {"text": as_text(row["text"])} for _, row in read_table(Path(texts), {"text": TEXT_NAMES}, ["text"]))


def extended(row: Row, results: Row) -> Row:
    """A row with results added. A field of its own with a result's name is kept as NAME_original."""
    if not row.keys().isdisjoint(results):
        row = {f"{name}_original" if name in results else name: value for name, value in row.items()}
    return row | results


def as_text(value: object) -> str:
    return "" if value is None else str(value)


def read_labelled(path: Path, label: str | None = None) -> list[tuple[list[str], str]]:
    """Each text with its gold labels. Several are a JSON list, or are joined by commas or +."""
    columns = {"text": TEXT_NAMES, "label": (label,) if label else _LABEL_NAMES}
    has_header = not _is_tabbed(path) or bool(label) or _has_header(path, columns)
    rows = read_table(path, columns, ["text", "label"]) if has_header else _tabbed(path)
    examples = []
    for number, row in rows:
        if not (labels := labels_in(row["label"])):
            raise CorpusforgeError(f"{path}, line {number}: the label is empty. Give one, or remove the line.")
        examples.append((labels, as_text(row["text"])))
    if not has_header and _are_texts([labels[0] for labels, _ in examples], [text for _, text in examples]):
        raise CorpusforgeError(
            f"{path}: the first column seems to hold texts, not labels. Write each line as label, tab, text; or name "
            "the columns text and label in a header."
        )
    usual = usual_spellings(name for labels, _ in examples for name in labels)
    return [([usual[name] for name in labels], text) for labels, text in examples]


def labels_in(cell: object) -> list[str]:
    if isinstance(cell, str) and cell.startswith('["'):
        with suppress(orjson.JSONDecodeError):
            cell = orjson.loads(cell)
    # oci+fra, or "oci,fra"
    labels = cell if isinstance(cell, list) else re.split("[,+]", as_text(cell))
    return [name for label in labels if (name := as_text(label).strip())]


def _has_header(path: Path, columns: Columns) -> bool:
    """A line of the data may be the one word "text", so only the first with a tab can be a header on that alone."""
    lines = (line.split("\t") for _, line in islice(read_lines(path), HEADER_WITHIN))
    rows = [[cell.strip('" ') for cell in cells] for cells in lines if sum(map(bool, cells)) > 1]
    named = [columns.keys() & renaming(cells, columns).values() for cells in rows]
    return bool(named) and ("text" in named[0] or columns.keys() in named)


def _are_texts(labels: list[str], texts: list[str]) -> bool:
    """Labels repeat, and are shorter than their texts."""
    return len(set(labels)) > len(set(texts)) and sum(map(len, labels)) > sum(map(len, texts))


def _is_tabbed(path: Path) -> bool:
    return is_plain(path) or suffix_of(path) == ".tsv"


def _tabbed(path: Path) -> Iterator[tuple[int, Row]]:
    for number, line in read_lines(path):
        label, tab, text = line.partition("\t")
        if line.strip() and not tab:
            raise CorpusforgeError(f"{path}, line {number}: no tab. Write each line as label, tab, text.")
        if _SPREADSHEET_QUOTES.fullmatch(text):
            text = text[1:-1].replace('""', '"')
        if line.strip():
            yield number, {"label": label.strip('"'), "text": text}
