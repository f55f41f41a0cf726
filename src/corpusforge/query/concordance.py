"""A keyword-in-context concordance: a query's hits as lines, in the corpus's order, sorted or sampled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from random import Random

import numpy as np

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.query.hits import Hits, Query
from corpusforge.query.index.reading import Part
from corpusforge.query.scope import Scope

SORTS = ("left", "match", "right")
MAX_SORTED = 5_000_000
"""Sorting holds 60 bytes for each hit."""
_CONTEXT = 50
"""Characters on each side: with the match, a line of a wide terminal."""
_SORTED_WORDS = 3
"""As concordancers do; lines seldom tie after so many."""
_LINES_AT_ONCE = 10_000
"""Enough to make numpy worth its calls, and few enough to keep memory flat."""


@dataclass(slots=True)
class Line:
    fields: Row
    start: int
    end: int
    upos: str | None
    """That of its first word."""

    def row(self) -> Row:
        text, get = self.fields["text"], self.fields.get
        return {
            "id": get("id"),
            "author": get("author") or get("last_editor"),
            "left": text[max(self.start - _CONTEXT, 0) : self.start],
            "match": text[self.start : self.end],
            "right": text[self.end : self.end + _CONTEXT],
            "upos": self.upos,
            "source": get("source"),
            "table": get("table"),
            "date": get("date"),
        }


@dataclass
class Concordance:
    scope: Scope
    query: Query
    sort: str | None = None
    sample: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.sort not in (None, *SORTS):
            raise CorpusforgeError(f"Lines cannot be sorted by {self.sort}. Use {', '.join(SORTS)}.")
        if self.sample is not None and self.sample < 1:
            raise CorpusforgeError("A sample has one line at least.")

    @cached_property
    def total(self) -> int:
        """Of all hits, sampled or not."""
        return sum(map(len, self.query.hits(self.scope)))

    def __iter__(self) -> Iterator[Line]:
        for table in [self._sorted()] if self.sort else map(_table, self._chosen()):
            for start in range(0, len(table), _LINES_AT_ONCE):
                yield from self._lines(table[start : start + _LINES_AT_ONCE])

    def page(self, offset: int, size: int) -> tuple[list[Line], int]:
        """Some lines, and how many there are."""
        if self.sort:
            table = self._sorted()
            return list(self._lines(table[offset : offset + size])), len(table)
        lines: list[Line] = []
        passed = 0
        for hits in self._chosen():
            if len(wanted := hits[max(offset - passed, 0) : max(offset + size - passed, 0)]):
                lines += self._lines(_table(wanted))
            passed += len(hits)
        return lines, passed

    def _chosen(self) -> Iterator[Hits]:
        if not self.sample or self.sample >= self.total:
            yield from self.query.hits(self.scope)
            return
        drawn, passed = np.sort(Random(self.seed).sample(range(self.total), self.sample)), 0
        for hits in self.query.hits(self.scope):
            yield hits[drawn[slice(*drawn.searchsorted([passed, passed + len(hits)]))] - passed]
            passed += len(hits)

    def _sorted(self) -> np.ndarray:
        """Alphabetically, in any case and with or without diacritics, by the nearest word first."""
        spellings = self.scope.index.lexicon("form", "both").numbers
        tables, keys = [np.zeros((0, 5), np.int32)], [np.zeros((_SORTED_WORDS, 0), np.int32)]
        for hits in self._chosen():
            if sum(map(len, tables)) + len(hits) > MAX_SORTED:
                raise CorpusforgeError(f"Over {MAX_SORTED:,} hits are too many to sort. Draw a sample of them.")
            if self.sort == "match":
                starts, stops = hits.words
                places = [np.where(starts + step < stops, starts + step, 0) for step in range(_SORTED_WORDS)]
            else:
                places = list(hits.neighbours("left" if self.sort == "left" else "right", _SORTED_WORDS))
            tables.append(_table(hits))
            keys.append(spellings.take(hits.part["form"].take(places)))
        return np.concatenate(tables)[np.lexsort(np.hstack(keys)[::-1])]

    def _lines(self, table: np.ndarray) -> Iterator[Line]:
        index, fields = self.scope.index, dict[tuple[int, int], Row]()
        tags = index.lexicon("upos") if "upos" in index.attributes else None
        upos = tags.spellings(tags.numbers[table[:, 4]]) if tags else [""] * len(table)
        for part, places in groupby(sorted(set(map(tuple, table[:, :2].tolist()))), itemgetter(0)):
            rows = [row for _, row in places]
            stored = Part(index, part).rows(rows)
            fields |= {(part, row): one.fields for row, one in zip(rows, stored, strict=True)}
        for (part, row, start, end, _), tag in zip(table.tolist(), upos, strict=True):
            yield Line(fields[part, row], start, end, tag or None)


def _table(hits: Hits) -> np.ndarray:
    """For each hit: its part, its row, its start and end in the row's text, and the number of its tag."""
    part, rows = hits.part, hits.rows
    starts, ends = np.array(hits.characters) - part["row-character"][rows]
    tags = part["upos"][hits.words.starts] if "upos" in part.index.attributes else np.zeros_like(rows)
    return np.column_stack([np.full(len(hits), part.number), rows, starts, ends, tags]).astype(np.int32)
