"""Pair the articles of two wikis, by their links to each other and by their titles."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field


def title_key(title: str) -> str:
    return " ".join(unicodedata.normalize("NFC", title).replace("_", " ").casefold().split())


@dataclass
class Titles:
    """The articles of one side."""

    articles: dict[str, str] = field(default_factory=dict)
    """Their titles, by key."""
    redirects: dict[str, str] = field(default_factory=dict)
    """From key to key."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """An own title, and the one in the other wiki that its text links to."""
    by_page_id: dict[int, str] = field(default_factory=dict)

    def find(self, name: str) -> str | None:
        key = title_key(name)
        return self.articles.get(key) or self.articles.get(self.redirects.get(key, ""))


def paired_titles(source: Titles, target: Titles, given: Iterable[tuple[str, str]]) -> dict[str, str]:
    """One to one. Links count before titles, and titles before redirects."""
    names = [
        *given,
        *source.links,
        *((own, other) for other, own in target.links),
        *((key, key) for key in source.articles if key in target.articles),
        *((key, key) for key in (*source.articles, *source.redirects)),
    ]
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    for own_name, other_name in names:
        own, other = source.find(own_name), target.find(other_name)
        if own and other and own not in pairs and other not in taken:
            pairs[own] = other
            taken.add(other)
    return pairs
