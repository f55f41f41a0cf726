"""What an address asks for, and the addresses that lead on from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from corpusforge.model.errors import CorpusforgeError
from corpusforge.nlp.text.folding import Folding, folding_for
from corpusforge.query.counts.tables import Items
from corpusforge.query.hits import Query
from corpusforge.query.index.reading import Index
from corpusforge.query.language.cql import quoted
from corpusforge.query.scope import Scope

PAGE_ROWS = 50
"""Two screenfuls."""
_FILTERS = ("where", "author", "since", "until")
_FLAGS: dict[Folding, str] = {"exact": "", "case": " %c", "diacritics": " %d", "both": " %cd"}
_MOST_DIGITS = 9
"""So that any number in an address fits the integers of numpy."""


@dataclass(frozen=True)
class Form:
    view: str
    values: MultiDict[str, str]

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, "").strip()

    def all(self, name: str) -> list[str]:
        return [value for value in self.values.getlist(name) if value.strip()]

    def number(self, name: str, default: int) -> int:
        if self[name] and not (self[name].isdecimal() and len(self[name]) <= _MOST_DIGITS):
            raise CorpusforgeError(f"{name} must be a whole number, not {self[name]}.")
        return int(self[name] or default)

    @property
    def wants_csv(self) -> bool:
        return self["format"] == "csv"

    @property
    def offset(self) -> int:
        return (max(self.number("page", 1), 1) - 1) * PAGE_ROWS

    @property
    def window(self) -> tuple[int, int]:
        return self.number("left", 5), self.number("right", 5)

    @property
    def counted(self) -> Items:
        folding = folding_for(bool(self["lower"] or self["fold"]), bool(self["fold"]))
        return Items(self["of"] or "form", folding, bool(self["punctuation"]), self.number("min", 1))

    @property
    def filters(self) -> list[str]:
        """In words."""
        named = [f"{name} {self[name]}" for name in _FILTERS[1:] if self[name]]
        return [*self.all("where"), *named]

    def scope(self, index: Index) -> Scope:
        author = [f"author={self['author']}"] if self["author"] else []
        return Scope.of(index, [*self.all("where"), *author], self["since"], self["until"])

    def query(self, index: Index) -> Query:
        query, items = Query.read(index, self["q"], fold=bool(self["fold"])), self.counted
        return query.near(index, items.attribute, self["near"], items.folding, *self.window) if self["near"] else query

    def link(self, view: str, *kept: str, **values: object) -> str:
        """To a view, with these filters and the other values that are named."""
        return address(view, {name: self.all(name) for name in (*_FILTERS, *kept)} | values)

    def changed(self, **values: object) -> str:
        """To this view, with other values."""
        return self.link(self.view, *self.values, **values)

    def link_to_item(self, item: str, exactly: bool = False) -> str:
        """To the concordance of a row in a table of counts."""
        items = Items() if exactly else self.counted
        words = item.split(" ") if self.number("ngram", 1) > 1 else [item]
        # Features are also matched one by one, unless the value is anchored.
        values = [f'"^{quoted(word)[1:-1]}$"' if items.attribute == "feats" else quoted(word) for word in words]
        return self.link(
            "search", q=" ".join(f"[{items.attribute}={value}{_FLAGS[items.folding]}]" for value in values)
        )

    def link_to_value(self, view: str, field: str, value: str | None) -> str:
        """To a view of the texts with that value, in place of any others of the field."""
        others = [one for one in self.all("where") if not one.startswith(f"{field}=")]
        return self.link(view, "q", "fold", where=[*others, f"{field}={value or ''}"])


def address(view: str, values: Mapping[str, object]) -> str:
    query = urlencode({name: value for name, value in values.items() if value not in (None, "", [])}, doseq=True)
    return ("/" if view == "overview" else f"/{view}") + (query and f"?{query}")
