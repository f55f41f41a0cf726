"""An index on disk. It comes in parts, and a query holds one at a time, whatever the size of the corpus.

A part has rows (posts, tweets, sentences), and three layers that run through all their texts: characters, pieces and
words. Its columns are files of 32-bit numbers:

    form, lemma, upos, feats; word-start, word-end   for each word; form 0 stands before and after each sentence
    piece; piece-start, piece-end                    for each piece; 0 is a line break, or the end of a row
    row-character, row-piece, row-word, row-byte     where each row starts in each layer and in rows.jsonl, and the end
    row-text                                         the number of each row's post, tweet, article or document
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.records import Row
from corpusforge.nlp.text.folding import Folding, folded
from corpusforge.query.index.lexicon import Lexicon, Numbers

TAGS = ("lemma", "upos", "feats")
ATTRIBUTES = ("form", *TAGS)


class StoredRow(NamedTuple):
    fields: Row
    languages: list[tuple[int, int, str]]


def page_of(fields: Row) -> tuple[object, ...]:
    """The same for the rows of one talk page, article or document. These follow each other in one part."""
    own = fields["id"] if fields["table"] == "tweets" else fields.get("document_id") or fields["page_id"]
    return fields["table"], fields.get("source"), own


class Part:
    def __init__(self, index: Index, number: int) -> None:
        self.index, self.number, self._folder = index, number, index.folder / str(number)
        self._columns: dict[str, Numbers] = {}

    def __getitem__(self, name: str) -> Numbers:
        if name not in self._columns:
            is_untagged = name in TAGS and name not in self.index.parts[self.number]["tags"]
            self._columns[name] = (
                np.zeros(self["row-word"][-1], np.int32) if is_untagged else np.fromfile(self._folder / name, np.int32)
            )
        return self._columns[name]

    def __len__(self) -> int:
        return len(self["row-text"])

    def rows(self, numbers: list[int] | range) -> Iterator[StoredRow]:
        with (self._folder / "rows.jsonl").open("rb") as file:
            for number in numbers:
                file.seek(self["row-byte"][number])
                yield StoredRow(*orjson.loads(file.readline()))

    def rows_by_value(self, field: str) -> dict[str, list[int]]:
        """A row that lacks the field is under no value, and one with a list is under each item."""
        fields = self.index.parts[self.number]["fields"]
        return orjson.loads((self._folder / f"field-{fields.index(field)}").read_bytes()) if field in fields else {}

    def per_word(self, of_rows: np.ndarray) -> np.ndarray:
        """A value for each row, repeated for each of its words."""
        return np.repeat(of_rows, np.diff(self["row-word"]))


class Index:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        contents = orjson.loads((folder / "index.json").read_bytes())
        self.about: Row = contents["about"]
        """The corpus's title, language, licences and sources."""
        self.parts: list[Row] = contents["parts"]
        self._has_dotless_i: bool = contents["has_dotless_i"]
        self._lexicons: dict[tuple[str, Folding], Lexicon] = {}

    @cached_property
    def fields(self) -> list[str]:
        return sorted({name for part in self.parts for name in part["fields"]})

    @cached_property
    def attributes(self) -> list[str]:
        """Those that some word has."""
        return [name for name in ATTRIBUTES if name == "form" or any(name in part["tags"] for part in self.parts)]

    @cached_property
    def authors(self) -> Numbers:
        """A number for each text's author; 0 if nobody is known to have written it, as with an article."""
        return np.fromfile(self.folder / "authors", np.int32)

    def lexicon(self, attribute: str, folding: Folding = "exact") -> Lexicon:
        """Pieces are numbered in that of the forms."""
        if attribute not in ATTRIBUTES:
            raise CorpusforgeError(f"{attribute} is no attribute of a word. Use {', '.join(ATTRIBUTES)}.")
        if attribute not in self.attributes:
            what = {"lemma": "lemmas", "upos": "tags", "feats": "features"}[attribute]
            keys = "a `model`, or treebanks to `train` on" + ("" if attribute == "upos" else " and `full = true`")
            raise CorpusforgeError(f"This corpus has no {what}. Give the recipe's [tagger] {keys}, and build again.")
        if (attribute, folding) not in self._lexicons:
            self._lexicons[attribute, folding] = Lexicon(self.folder / f"{attribute}-{folding}")
        return self._lexicons[attribute, folding]

    def folded(self, text: str, folding: Folding) -> str:
        return folded(text, folding, self._has_dotless_i)
