"""Where a query matches. Concordances, collocations and distributions all start from here."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np

from corpusforge.model.errors import CorpusforgeError
from corpusforge.nlp.text.folding import Folding
from corpusforge.query.index.lexicon import Flags
from corpusforge.query.index.reading import Index, Part
from corpusforge.query.language import cql
from corpusforge.query.language.patterns import Matches, Pattern, Places, Test
from corpusforge.query.language.plain import parse_plain
from corpusforge.query.language.values import exactly, spelling_test
from corpusforge.query.scope import Scope

MAX_QUERY_CHARACTERS = 10_000
"""Room for a thousand words with | between them."""
MAX_WINDOW = 50
"""Few sentences are longer."""
Layer = Literal["character", "piece", "word"]


@dataclass(frozen=True)
class Hits:
    """Those in one part, in order. They are kept in the layer in which they were found, until another is asked for."""

    part: Part
    layer: Layer
    matches: Matches

    def __len__(self) -> int:
        return len(self.matches.starts)

    def __getitem__(self, chosen: slice | np.ndarray) -> Hits:
        return Hits(self.part, self.layer, Matches(self.matches.starts[chosen], self.matches.stops[chosen]))

    @property
    def rows(self) -> Places:
        sizes = np.diff(self.matches.starts.searchsorted(self.part[f"row-{self.layer}"]))
        return np.repeat(np.arange(len(self.part)), sizes)

    @cached_property
    def characters(self) -> Matches:
        if self.layer == "character":
            return self.matches
        starts, stops = self.matches
        return Matches(self.part[f"{self.layer}-start"][starts], self.part[f"{self.layer}-end"][stops - 1])

    @cached_property
    def words(self) -> Matches:
        """All that each hit touches."""
        if self.layer == "word":
            return self.matches
        starts, stops = self.characters
        first = self.part["word-end"][:-1].searchsorted(starts, "right")
        return Matches(first, np.maximum(self.part["word-start"].searchsorted(stops), first))

    def neighbours(self, side: Literal["left", "right"], count: int) -> Iterator[Places]:
        """The places of the words one away from each hit, then two away, and so on. 0 once the sentence has ended."""
        step, forms = -1 if side == "left" else 1, self.part["form"]
        places = self.words.starts - 1 if side == "left" else self.words.stops
        for _ in range(count):
            places = places * (forms.take(places, mode="clip") > 0)
            yield places
            places = places + step * (places > 0)

    def window(self, left: int, right: int) -> Iterator[Places]:
        if not (0 <= left <= MAX_WINDOW and 0 <= right <= MAX_WINDOW and left + right):
            raise CorpusforgeError(f"A window has up to {MAX_WINDOW} words on each side, and one at least.")
        yield from self.neighbours("left", left)
        yield from self.neighbours("right", right)


@dataclass(frozen=True)
class Query:
    find: Callable[[Part, Flags], Hits]
    """It may pass over the rows whose flag is off."""
    checks: tuple[Callable[[Hits], Flags], ...] = ()

    @classmethod
    def read(cls, index: Index, text: str, *, fold: bool = False, regex: bool = False) -> Query:
        if len(text) > MAX_QUERY_CHARACTERS:
            raise CorpusforgeError(f"A query has at most {MAX_QUERY_CHARACTERS:,} characters.")
        if regex:
            return cls(partial(_by_regex, _compiled(text, fold)))
        if cql.START.match(text):
            return cls(partial(_by_pattern, cql.parse_cql(index, text, fold), "word"))
        return cls(partial(_by_pattern, parse_plain(index, text, fold), "piece"))

    def tagged(self, index: Index, upos: str) -> Query:
        """Only the hits whose first word has this tag."""
        test = spelling_test(index, "upos", exactly(upos), "case")
        return Query(self.find, (*self.checks, lambda hits: test(hits.part)[hits.words.starts]))

    def near(self, index: Index, attribute: str, value: str, folding: Folding, left: int, right: int) -> Query:
        """Only the hits that have this collocate."""
        test = spelling_test(index, attribute, f"^{exactly(value)}$", folding)
        return Query(self.find, (*self.checks, partial(_has_in_window, test, left, right)))

    def hits(self, scope: Scope) -> Iterator[Hits]:
        for part, rows in scope.parts():
            hits = self.find(part, rows)
            if not rows.all():
                hits = hits[rows[hits.rows]]
            for check in self.checks:
                hits = hits[check(hits)]
            if len(hits):
                yield hits


def _has_in_window(test: Test, left: int, right: int, hits: Hits) -> Flags:
    passes = test(hits.part)
    return np.logical_or.reduce([passes[places] for places in hits.window(left, right)])


def _by_pattern(pattern: Pattern, layer: Layer, part: Part, rows: Flags) -> Hits:
    return Hits(part, layer, pattern.matches(part, "form" if layer == "word" else "piece"))


def _compiled(text: str, fold: bool) -> re.Pattern[str]:
    if fold:
        raise CorpusforgeError('--fold does not work with --regex. For single words, write [form="…" %cd].')
    try:
        return re.compile(text, re.IGNORECASE)
    except re.error as error:
        raise cql.QueryError(text, error.pos or 0, f"it is no regular expression: {error.msg}") from error


def _by_regex(pattern: re.Pattern[str], part: Part, rows: Flags) -> Hits:
    numbers, row_starts = np.flatnonzero(rows).tolist(), part["row-character"].tolist()
    spans = [
        (row_starts[number] + match.start(), row_starts[number] + match.end())
        for number, row in zip(numbers, part.rows(numbers), strict=True)
        for match in pattern.finditer(row.fields["text"])
        if match[0]
    ]
    return Hits(part, "character", Matches(*np.array(spans, np.intp).reshape(-1, 2).T))
