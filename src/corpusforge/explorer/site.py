"""What the explorer knows of its corpus, whatever the request."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from corpusforge.model.records import Row
from corpusforge.query.counts.distribution import distribution_of
from corpusforge.query.index.reading import Index
from corpusforge.query.scope import Scope

LABELS = {
    "table": "Kind of text", "source": "Source", "tiers": "Tier", "lang": "Language", "variety": "Variety",
    "author": "Author", "year": "Year",
}  # fmt: skip
"""The fields that the overview sums up."""
_MENUS = ("table", "source", "tiers", "lang", "variety")


@dataclass
class Site:
    index: Index
    dropped: Callable[..., Iterator[Row]] | None
    """None for a release, which has only their numbers."""

    def prepare(self) -> None:
        """So that the first query is as quick as the next."""
        for folding in "exact", "case", "both":
            self.index.lexicon("form", folding)
        _ = self.sizes

    @cached_property
    def sizes(self) -> dict[str, list[Row]]:
        """For each of those fields that the corpus has, its tokens by the field's values."""
        scope = Scope(self.index)
        found = {name: distribution_of(scope, None, name) for name in LABELS if name in self.index.fields}
        return {name: rows for name, rows in found.items() if any(row["item"] for row in rows)}

    @cached_property
    def menus(self) -> dict[str, list[str]]:
        """The conditions to choose from, for each field that tells some texts from others."""
        return {
            name: [row["item"] for row in self.sizes[name] if row["item"]]
            for name in _MENUS
            if len(self.sizes.get(name, [])) > 1
        }

    @property
    def usual_grouping(self) -> str:
        """The first that the corpus has."""
        return next(name for name in ("year", "variety", "table") if name in self.sizes)

    @cached_property
    def totals(self) -> dict[str, int]:
        tables = self.sizes["table"]
        return {
            "tokens": sum(row["tokens"] for row in tables),
            "texts": sum(row["texts"] for row in tables),
            "known authors": int(self.index.authors.max()),
        }
