"""Sentences in one language, each with where it is from."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Collection as Container
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.sources.parallel.titles import Titles, title_key
from corpusforge.support.tables.lines import read_lines, suffix_of
from corpusforge.support.tables.read import read_table
from corpusforge.support.tables.texts import TEXT_NAMES, as_text

MAX_SENTENCES = 1_000_000
"""On one side. Two such take some 15 GB."""
MAX_SENTENCE_CHARACTERS = 5_000
"""A long paragraph. A longer text has some word in common with any other."""
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".parquet", ".jsonl", ".ndjson", ".json")
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Quoted:
    text: str
    line: int | None = None
    """In a file, from 1. For a table it counts the rows under the header."""
    id: str | None = None
    title: str | None = None
    url: str | None = None
    page_id: int | None = None
    revision_id: int | None = None

    def __post_init__(self) -> None:
        self.text = self.text.strip()

    @classmethod
    def of_row(cls, row: Row, line: int | None = None) -> Quoted:
        id_, title, url = (as_text(row.get(name)) or None for name in ("id", "title", "url"))
        page, revision = (as_text(row.get(name)) for name in ("page_id", "revision_id"))
        numbers = (int(one) if one.isdecimal() else None for one in (page, revision))
        return cls(as_text(row["text"]), line, id_, title, url, *numbers)


class Collection(ABC):
    name: str
    language: str | None = None
    wiki_code: str | None = None
    """What other wikis' links call it: it, zh-yue."""

    @abstractmethod
    def titles(self, other_code: str | None) -> Titles: ...

    @abstractmethod
    def sentences(self, paired_titles: Container[str]) -> list[Quoted]: ...

    def within_limits(self, sentences: Iterable[Quoted]) -> list[Quoted]:
        found = list(islice(sentences, MAX_SENTENCES + 1))
        if len(found) > MAX_SENTENCES:
            raise CorpusforgeError(f"{self.name} has over {MAX_SENTENCES:,} sentences. Align it in parts.")
        short = [one for one in found if len(one.text) <= MAX_SENTENCE_CHARACTERS]
        if too_long := len(found) - len(short):
            limit = f"{MAX_SENTENCE_CHARACTERS:,} characters"
            log.warning("%s: left out %s texts of over %s, too long for sentences.", self.name, too_long, limit)
        if not any(one.text for one in short):
            raise CorpusforgeError(f"{self.name} has no sentence to align.")
        return short


class Listed(Collection):
    """Sentences that are at hand."""

    def __init__(self, name: str, sentences: Iterable[Quoted], language: str | None = None) -> None:
        self.name, self.language = name, language
        self._sentences = self.within_limits(sentences)

    def titles(self, other_code: str | None) -> Titles:
        titled = [one for one in self._sentences if one.title]
        return Titles(
            articles={title_key(one.title or ""): one.title or "" for one in titled},
            by_page_id={one.page_id: one.title or "" for one in titled if one.page_id is not None},
        )

    def sentences(self, paired_titles: Container[str]) -> list[Quoted]:
        return self._sentences


def sentences_in_file(path: Path) -> Iterator[Quoted]:
    """A table has a text column. Any other file, such as news.oc, has a sentence on each line."""
    if suffix_of(path) not in _TABLE_SUFFIXES:
        return (Quoted(line, number) for number, line in read_lines(path))
    columns = {"text": TEXT_NAMES} | dict.fromkeys(("id", "title", "url", "page_id", "revision_id"), ())
    return (Quoted.of_row(row, number) for number, (_, row) in enumerate(read_table(path, columns, ["text"]), 1))
