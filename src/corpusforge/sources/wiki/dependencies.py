"""What a page's text rests on besides its own wikitext, as digests."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any

from corpusforge.model.records import Unit
from corpusforge.store.history import HistoryStore
from corpusforge.store.templates import TemplateStore
from corpusforge.support.digests import digest
from corpusforge.wikitext.names import page_of_source
from corpusforge.wikitext.site import MESSAGE, may_hold_posts
from corpusforge.wikitext.timestamps import shapes_dates

_CACHED = 50_000
"""Most pages use the same few templates, and many the same set of them."""


@dataclass(frozen=True)
class Dependencies:
    templates: TemplateStore
    history: HistoryStore | None
    of_all: str
    of_dates: str
    """Of the interface messages that shape signatures."""

    @classmethod
    def on(cls, templates: TemplateStore, history: HistoryStore | None) -> Dependencies:
        everything, dates = sha256(), sha256()
        for namespace, name, text in templates.entries():
            entry = digest([namespace, name, text]).encode()
            everything.update(entry)
            if namespace == MESSAGE and shapes_dates(name):
                dates.update(entry)
        everything.update(history.checksum().encode() if history else b"")
        return cls(templates, history, everything.hexdigest(), dates.hexdigest())

    def of_page(self, page: Unit) -> str:
        if not may_hold_posts(page.namespace or 0):
            return self._of_templates(page.templates)
        # Another page's history can show that its text was moved here.
        origins = self.history and digest([list(one or ()) for one in self.history.origins(int(page.id))])
        return f"{self._of_templates(page.templates)}{self.of_dates}{origins}"

    @cached_property
    def _of_templates(self) -> Any:
        @lru_cache(maxsize=_CACHED)
        def of_one(name: str) -> str:
            return digest([self.templates.get(*page_of_source(name))])

        return lru_cache(maxsize=_CACHED)(lambda used: digest(list(map(of_one, used.splitlines()))))
