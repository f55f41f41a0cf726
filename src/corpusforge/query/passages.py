"""Read a corpus's rows in their order: as whole texts, threads and pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from corpusforge.model.records import Row
from corpusforge.query.index.reading import Index, Part, page_of
from corpusforge.query.scope import Scope

_OF_SENTENCES = ("text", "section", "kind", "lang", "document_id")


class Word(NamedTuple):
    start: int
    end: int
    values: tuple[str, ...]


@dataclass
class Passage:
    """A post, a tweet or a sentence."""

    part: Part
    number: int
    fields: Row
    languages: list[tuple[int, int, str]]

    def sentences(self, attributes: Sequence[str]) -> list[list[Word]]:
        part = self.part
        own, offset = slice(*part["row-word"][self.number : self.number + 2]), part["row-character"][self.number]
        starts, ends = ((part[edge][own] - offset).tolist() for edge in ("word-start", "word-end"))
        lexicons = {name: part.index.lexicon(name) for name in attributes}
        columns = [lexicon.spellings(lexicon.numbers[part[name][own]]) for name, lexicon in lexicons.items()]
        words = map(Word, starts, ends, zip(*columns, strict=True), strict=True)
        return [list(run) for is_word, run in groupby(words, lambda word: word.start < word.end) if is_word]


@dataclass
class WholeText:
    """A post, a tweet, or the sentences of an article or a document."""

    passages: list[Passage]

    @property
    def text(self) -> str:
        return "\n".join(passage.fields["text"] for passage in self.passages)

    @property
    def metadata(self) -> Row:
        fields = self.passages[0].fields
        if fields["table"] != "sentences":
            return {name: value for name, value in fields.items() if name not in ("text", "layers")}
        shared = {name: value for name, value in fields.items() if name not in _OF_SENTENCES}
        return shared | {"id": fields["document_id"]}


def _passages(part: Part, numbers: list[int]) -> Iterator[Passage]:
    return (Passage(part, number, *row) for number, row in zip(numbers, part.rows(numbers), strict=True))


def pages(scope: Scope) -> Iterator[list[Passage]]:
    """The rows of each talk page, article, document and tweet."""
    for part, rows in scope.parts():
        for _, page in groupby(_passages(part, np.flatnonzero(rows).tolist()), lambda one: page_of(one.fields)):
            yield list(page)


def whole_texts(scope: Scope) -> Iterator[WholeText]:
    for page in pages(scope):
        is_prose = page[0].fields["table"] == "sentences"
        yield from [WholeText(page)] if is_prose else (WholeText([passage]) for passage in page)


def sections(page: list[Passage]) -> list[tuple[str | None, list[Passage]]]:
    """A talk page's threads or an article's sections, each with its heading."""

    def heading(passage: Passage) -> str | None:
        return passage.fields.get({"posts": "heading", "sentences": "section"}.get(passage.fields["table"], ""))

    return [(name, list(passages)) for name, passages in groupby(page, heading)]


def page_with(index: Index, id_: str) -> list[Passage]:
    """The page of the row that has this id. Empty if none has."""
    for part in (Part(index, number) for number in range(len(index.parts))):
        if found := part.rows_by_value("id").get(id_):
            before, after = list(range(found[0], -1, -1)), list(range(found[0], len(part)))
            earlier, later = (
                list(next(groupby(_passages(part, numbers), lambda one: page_of(one.fields)))[1])
                for numbers in (before, after)
            )
            return [*reversed(earlier), *later[1:]]
    return []
