"""Turn a page into posts or an article, or say why it gives neither."""

import logging
import re
import sqlite3
from dataclasses import dataclass, field, replace
from functools import cached_property

from corpusforge.model.options import Kind, WikiOptions
from corpusforge.model.records import LaidOutArticle, ThreadedPost
from corpusforge.store.history import HistoryStore
from corpusforge.store.templates import TemplateStore
from corpusforge.wikitext.articles import read_article
from corpusforge.wikitext.origins import PageHistory
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.prose import Cleaner
from corpusforge.wikitext.site import ARTICLE, Site, may_hold_posts
from corpusforge.wikitext.talk import Talk

MAX_PAGE_CHARACTERS = 8_000_000
"""MediaWiki itself allows 2 MB."""
_SCANNED_PAGE = "proofread-page"
"""The content model of a book's page on Wikisource. Its main namespace only gathers such pages."""
# A scanned page that is still as a machine read it, or that has a problem: <pagequality level="1" user="A" />
_NOT_PROOFREAD = re.compile(r'<pagequality level="[12]"')
# A scanned page's running head or foot: <noinclude>{{rh|12|The Mill}}</noinclude>
_HEAD_OR_FOOT = re.compile(r"<noinclude>(?:[^<]++|<(?!/?noinclude>))*+</noinclude>")
log = logging.getLogger(__name__)


@dataclass
class PageResult:
    """What one page gave."""

    skipped: str | None = None
    """Why it gave nothing."""
    article: LaidOutArticle | None = None
    posts: list[ThreadedPost] = field(default_factory=list)
    templates: list[str] = field(default_factory=list)
    """Those that were looked up for it."""


@dataclass(frozen=True)
class Extractor:
    site: Site
    templates: TemplateStore
    options: WikiOptions
    kinds: tuple[Kind, ...]
    prefix: str = ""
    """How the names of the wanted pages begin, within their namespaces."""
    history: HistoryStore | None = None

    @cached_property
    def _cleaner(self) -> Cleaner:
        return Cleaner(self.site, self.templates.get, self.options)

    @cached_property
    def _talk(self) -> Talk:
        return Talk(self._cleaner)

    def __call__(self, page: Page) -> PageResult:
        self._cleaner.sources.clear()
        try:
            result = self._read(page)
        except sqlite3.Error, MemoryError:
            raise
        except Exception as error:  # One page must not cost the user a run of hours.
            log.warning('Page "%s" could not be read and is skipped: %r', page.title, error)
            result = PageResult("could not be read")
        result.templates = sorted(self._cleaner.sources)
        return result

    def _read(self, page: Page) -> PageResult:
        is_scanned = page.model == _SCANNED_PAGE
        is_article = (page.namespace == ARTICLE or is_scanned) and "articles" in self.kinds
        is_discussion = may_hold_posts(page.namespace) and "posts" in self.kinds
        if self.prefix and not self.site.split_title(page.title)[1].casefold().startswith(self.prefix.casefold()):
            return PageResult("other prefix")
        if page.model != "wikitext" and not is_scanned:
            return PageResult("not wikitext")
        if not is_article and not is_discussion:
            return PageResult("other namespace")
        if page.is_redirect or self._cleaner.names.is_redirect(page.text):
            return PageResult("redirect")
        if len(page.text) > MAX_PAGE_CHARACTERS:
            log.warning('Page "%s" has over %s characters and is skipped.', page.title, f"{MAX_PAGE_CHARACTERS:,}")
            return PageResult("too large")
        if is_discussion:
            history = PageHistory(self.history.origins(page.id), self.history.has_edited) if self.history else None
            posts = self._talk.posts(page, history)
            return PageResult(posts=posts) if posts else PageResult("no posts")
        if is_scanned:
            if _NOT_PROOFREAD.search(page.text):
                return PageResult("not proofread")
            page = replace(page, text=_HEAD_OR_FOOT.sub("", page.text))
        article = read_article(page, self._cleaner)
        return PageResult(article=article) if article.text else PageResult("no prose")
