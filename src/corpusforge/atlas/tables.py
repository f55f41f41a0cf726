"""Tables with a row for each site: of words, of distances, of scores."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpusforge.model.errors import CorpusforgeError
from corpusforge.support.tables.formulas import unguard
from corpusforge.support.tables.read import read_grid, read_table
from corpusforge.support.tables.values import number
from corpusforge.support.tables.write import write_table

type Floats = NDArray[np.float64]
SITE_NAMES = ("site", "name", "place", "location", "locality", "variety")
VARIETY_NAMES = ("variety", "doculect", "dialect", "accent", "site", "language", "language_id", "lang", "place")
_NOT_WORDS = {"latitude", "longitude", "remarks", "comments"}
MAX_SITES = 10_000
"""The largest atlases have a few thousand. Distances take the square of it."""


@dataclass
class WordTable:
    sites: list[str]
    words: list[str]
    cells: list[list[str]]
    """By site, then by word."""


@dataclass
class Distances:
    sites: list[str]
    matrix: Floats

    def save(self, path: Path | None, corner: str = "site") -> None:
        rows = zip(self.sites, self.matrix.round(6).tolist(), strict=True)
        write_table(
            path,
            ({corner: site, **dict(zip(self.sites, row, strict=True))} for site, row in rows),
            [corner, *self.sites],
        )


def plain_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def check_unique(path: Path, named: Iterable[tuple[str, str]]) -> None:
    """From (place in the file, site's name)."""
    seen: dict[str, str] = {}
    for place, name in named:
        if not name.strip():
            raise CorpusforgeError(f"{path}, {place}: the site has no name. Give it one.")
        if seen.setdefault(plain_key(name), place) != place:
            raise CorpusforgeError(
                f'{path}, {place}: site "{name}" is also at {seen[plain_key(name)]}. Rename or remove one.'
            )
    if not 2 <= len(seen) <= MAX_SITES:
        raise CorpusforgeError(f"{path} has {len(seen):,} sites. It needs from 2 to {MAX_SITES:,}.")


def positions(wanted: Sequence[str], known: Sequence[str], where: str) -> list[int]:
    """Each wanted site's place among the known ones."""
    places = {plain_key(name): place for place, name in enumerate(known)}
    if missing := [f'"{name}" (row {row})' for row, name in enumerate(wanted, 1) if plain_key(name) not in places]:
        raise CorpusforgeError(
            f"{len(missing)} of the sites are not in {where}: {', '.join(missing[:5])}. Add them, or mend their names."
        )
    return [places[plain_key(name)] for name in wanted]


def _is_header(cells: list[str]) -> bool:
    """A title has one cell, and Gabmap's comments start with #."""
    return len(cells) > 1 and bool(cells[1].strip()) and not cells[0].startswith("#")


def read_words(path: Path) -> WordTable:
    header, numbered = read_grid(path, _is_header, "a header with a column for each word")
    rows = [
        (line, [unguard(str(cell)).strip() for cell in row])
        for line, row in numbered
        if not str(row[0]).startswith("#")
    ]
    # R and Gabmap may leave out the corner cell.
    lacks_corner = all(len(row) == len(header) + 1 for _, row in rows) and any(row[-1] for _, row in rows)
    corner, *words = ["", *header] if lacks_corner else header
    while not words[-1].strip():
        words.pop()
    for line, row in rows:
        if any(row[len(words) + 1 :]):
            raise CorpusforgeError(
                f"{path}, line {line}: more cells than words. Put quotes around a cell that contains the separator."
            )
    names = [name.strip() for name in (corner, *words)]
    grid = [(row + [""] * len(names))[: len(names)] for _, row in rows]
    site = next((place for place, name in enumerate(names) if name.lower() == "site"), 0)
    check_unique(path, ((f"line {line}", cells[site]) for (line, _), cells in zip(rows, grid, strict=True)))
    kept = [place for place, name in enumerate(names) if place != site and name.lower() not in _NOT_WORDS]
    return WordTable(
        [row[site] for row in grid], [names[at] for at in kept], [[row[at] for at in kept] for row in grid]
    )


def answers_in(cell: str) -> tuple[str, ...]:
    """Several answers are separated by " / " as in Gabmap, or by | or a semicolon. Slashes around one are dropped."""
    # Several forms in one cell: "hus / huis"
    parts = (part.strip(" /[]") for part in re.split(r"[/|;]", cell)) if cell not in ("NA", "-", "?") else ()
    return tuple(sorted(set(filter(None, parts))))


def as_distances(table: WordTable, path: Path) -> Distances | None:
    """The table as a matrix, if its columns are its sites."""
    if sorted(map(plain_key, table.words)) != sorted(map(plain_key, table.sites)):
        return None
    matrix = np.zeros((len(table.sites),) * 2)
    for row, (site, cells) in enumerate(zip(table.sites, table.cells, strict=True)):
        try:
            matrix[row] = np.array([number(cell, "the distance") for cell in cells], float)
        except ValueError as error:
            raise CorpusforgeError(f'{path}, the row of "{site}": {error}.') from error
    matrix = matrix[:, positions(table.sites, table.words, str(path))]
    matrix = np.where(np.isnan(matrix), matrix.T, matrix)  # One triangle is enough.
    np.fill_diagonal(matrix, 0)
    if len(wrong := np.argwhere(~np.isclose(matrix, matrix.T, atol=1e-5) | (matrix < 0))):
        first, second = (table.sites[place] for place in wrong[0])
        raise CorpusforgeError(
            f'{path}: the distance from "{first}" to "{second}" is missing, negative, or not the same both ways.'
        )
    return Distances(table.sites, (matrix + matrix.T) / 2)


def read_scores(path: Path, column: str | None) -> tuple[list[str], Floats]:
    name = column or "score"
    rows = list(
        read_table(
            path, {"site": SITE_NAMES, name: () if column else ("score", "chrf", "accuracy", "f1")}, ["site", name]
        )
    )
    check_unique(path, ((f"line {line}", str(row["site"])) for line, row in rows))
    scores = {}
    for line, row in rows:
        try:
            scores[str(row["site"]).strip()] = number(row[name], "the score")
        except ValueError as error:
            raise CorpusforgeError(f"{path}, line {line}: {error}.") from error
    known = {site: score for site, score in scores.items() if score is not None}
    return list(known), np.array(list(known.values()))
