"""What goes into an index, whether it comes from a corpus or from a release."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from corpusforge.model.records import Row, Token
from corpusforge.nlp.tagging.tokenizer import Offsets, Tokenizer
from corpusforge.nlp.tagging.tokenizers import sentences_of
from corpusforge.nlp.text.conventions import Habits, conventions
from corpusforge.query.index.reading import TAGS
from corpusforge.support.tables.texts import extended

# The start of a date in ISO 8601, or else a year anywhere: 1923-05 in 1923-05, and 1923 in "spring 1923"
_DATE = re.compile(r"^\d{4}-\d\d(?:-\d\d)?(?!\d)|(?<!\d)\d{4}(?!\d)")
_PASSED_ON = ("id", "title", "source", "author", "text")
"""A document's sentences have their own."""
_OF_WIKIS = ("page_id", "document_id", "reply_to", "flag")
"""A user's column with such a name would be taken for ours, so it becomes NAME_original."""


@dataclass
class Words:
    """Those of one sentence. The words of a multiword token share its offsets."""

    forms: list[str]
    offsets: Offsets
    tags: dict[str, list[str]] = field(default_factory=dict)
    """For each of `TAGS` that is known, a value for each word; empty where it is not."""

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> Words:
        tags = {name: [getattr(token, name) or "" for token in tokens] for name in TAGS}
        return cls([token.form for token in tokens], [(token.start, token.end) for token in tokens], tags)


@dataclass
class Text:
    """A post, a tweet or a sentence."""

    fields: Row
    sentences: list[Words]
    languages: list[tuple[int, int, str]] = field(default_factory=list)
    """Where each run of words in one language starts and ends."""


def fields_of(table: str, row: Row, document: Row) -> Row:
    """A released row with its document's metadata, and with `table`, `date` and `year`. Empty fields are left out."""
    metadata = {name: value for name, value in document.items() if name not in _PASSED_ON}
    reserved = dict.fromkeys(_OF_WIKIS if table == "tweets" else ()) | {"table": table}
    fields = {name: value for name, value in extended(extended(metadata, row), reserved).items() if value is not None}
    by_lower_name = {name.lower(): value for name, value in fields.items()}
    dates = (_DATE.search(str(by_lower_name.get(name, ""))) for name in ("timestamp", "date", "year"))
    if date := next(filter(None, dates), None):
        fields["date"] = date[0]
        fields.setdefault("year", date[0][:4])
    if table == "sentences" and "page_id" in fields and "author" in fields:  # They need not have written a word of it.
        fields["last_editor"] = fields.pop("author")
    if "author_label" in fields:
        fields.setdefault("variety", fields["author_label"])
    return fields


class Splitter:
    """Our tokenizer, for the texts that have no tags."""

    def __init__(self, language: str, habits: Habits | None, exceptions: Sequence[str]) -> None:
        self._rules = conventions(language).with_habits(habits)
        self._tokenize = Tokenizer(self._rules, exceptions)

    def __call__(self, table: str, text: str) -> list[Words]:
        offsets = self._tokenize(text)
        if table == "sentences":
            return [Words([text[start:end] for start, end in offsets], offsets)]
        return list(map(Words.of, sentences_of(text, offsets, self._rules)))
