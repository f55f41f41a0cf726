"""Turn a dump's pages into posts and articles, shard by shard, accounting for every page."""

import logging
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from corpusforge.options import WikiOptions
from corpusforge.parallel import Processes
from corpusforge.records import Article, Post
from corpusforge.wiki.articles import read_article
from corpusforge.wiki.dump import Dump, Page, Shard
from corpusforge.wiki.prose import Cleaner
from corpusforge.wiki.shelf import Shelf
from corpusforge.wiki.site import ARTICLE, HELP, PROJECT, Site, is_talk
from corpusforge.wiki.talk import Talk

Kind = Literal["posts", "articles"]
MAX_PAGE_CHARACTERS = 8_000_000
"""MediaWiki itself allows 2 MB."""
log = logging.getLogger(__name__)


@dataclass
class Harvest:
    """What one page gave."""

    page_id: int
    namespace: int
    title: str
    skipped: str | None = None
    """Why it gave nothing."""
    article: Article | None = None
    posts: list[tuple[Post, int | None]] = field(default_factory=list)


@dataclass(frozen=True)
class Extractor:
    """The task that workers run."""

    site: Site
    shelf: Shelf
    options: WikiOptions
    kinds: tuple[Kind, ...]

    @cached_property
    def _cleaner(self) -> Cleaner:
        return Cleaner(self.site, self.shelf.get, self.options)

    @cached_property
    def _talk(self) -> Talk:
        return Talk(self._cleaner)

    def __call__(self, shard: Shard) -> list[Harvest]:
        harvests = []
        for page in shard.pages():
            harvest = Harvest(page.id, page.namespace, page.title)
            try:
                harvest.skipped = self._read(page, harvest)
            except (sqlite3.Error, MemoryError):
                raise
            except Exception as error:  # One page must not cost the user a run of hours.
                log.warning('Page "%s" could not be read and is skipped: %r', page.title, error)
                harvest.skipped = "could not be read"
            harvests.append(harvest)
        return harvests

    def _read(self, page: Page, harvest: Harvest) -> str | None:
        is_article = page.namespace == ARTICLE and "articles" in self.kinds
        may_hold_posts = (is_talk(page.namespace) or page.namespace in (PROJECT, HELP)) and "posts" in self.kinds
        if page.model != "wikitext":
            return "not wikitext"
        if not is_article and not may_hold_posts:
            return "other namespace"
        if page.is_redirect or self._cleaner.catalogue.is_redirect(page.text):
            return "redirect"
        if len(page.text) > MAX_PAGE_CHARACTERS:
            return "too large"
        if may_hold_posts:
            harvest.posts = self._talk.posts(page)
            return None if harvest.posts else "no posts"
        article = read_article(page, self._cleaner)
        harvest.article = article if article.text else None
        return None if article.text else "no prose"


def extract(dump: Dump, kinds: tuple[Kind, ...], options: WikiOptions, runner: Processes) -> Iterator[Harvest]:
    """Read the dump twice, since templates may lie anywhere in it. A broken file shows in the first pass."""
    with TemporaryDirectory(prefix="corpusforge-") as folder:
        shelf = Shelf(Path(folder, "shelf.db"))
        shelf.fill(dump.shards("Collecting templates", runner.workers))
        task = Extractor(dump.site, shelf, options, kinds)
        has_talk = False
        for harvests in runner.map(task, dump.shards("Reading pages", runner.workers)):
            has_talk = has_talk or any(is_talk(harvest.namespace) for harvest in harvests)
            yield from harvests
    if "posts" in kinds and not has_talk:
        log.warning(
            "This dump has no talk pages, so posts come from project and help pages only. "
            "Talk pages are in %s-DATE-pages-meta-current.xml.bz2.",
            dump.site.name,
        )


class Numbering:
    """Numbers repeated post ids across a dump, on disk so that memory stays flat, and links the replies."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE seen (id PRIMARY KEY, count) WITHOUT ROWID")

    def __call__(self, harvest: Harvest) -> Iterator[Post]:
        count = "INSERT INTO seen VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count"
        for post, parent in harvest.posts:
            (repeat,) = self._database.execute(count, (post.id,)).fetchone()
            post.id += f"-{repeat}" if repeat > 1 else ""
            post.reply_to = None if parent is None else harvest.posts[parent][0].id
            yield post

    def close(self) -> None:
        self._database.close()
