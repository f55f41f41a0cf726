"""Posts and articles straight from a dump."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpusforge.model.options import WikiOptions
from corpusforge.model.records import Article, Post
from corpusforge.runners.local import Processes
from corpusforge.sources.wiki.dump import Dump
from corpusforge.sources.wiki.notices import gaps_notice, missing_talk_notice, unread_notice
from corpusforge.sources.wiki.streams import PageCounts, articles_of, posts_of
from corpusforge.support.progress import log_counts

type Source = str | Path | Sequence[str | Path]
log = logging.getLogger(__name__)


def talk(dump: Source, *, workers: int = 1, options: WikiOptions | None = None) -> Iterator[Post]:
    """Every discussion post of a dump, in the dump's order."""
    unread: Counter[str] = Counter()
    source, pages = Dump(dump), PageCounts()
    for post in posts_of(source, options or WikiOptions(), Processes(workers), pages):
        if post.unread_timestamp:
            unread[post.unread_timestamp] += 1
        yield post
    _log_pages(pages)
    if notice := missing_talk_notice(source.site.name, (namespace for namespace, _ in pages)):
        log.warning(notice)
    if unread:
        log.warning(unread_notice(unread))


def articles(dump: Source, *, workers: int = 1, options: WikiOptions | None = None) -> Iterator[Article]:
    """The prose of every article of a dump, in the dump's order."""
    gaps: Counter[str] = Counter()
    pages = PageCounts()
    for article in articles_of(Dump(dump), options or WikiOptions(), Processes(workers), pages):
        for gap in article.gaps:
            gaps[gap.template] += 1
        yield article.plain()
    _log_pages(pages)
    if gaps:
        log.warning(gaps_notice(gaps))


def _log_pages(pages: PageCounts) -> None:
    reasons: Counter[str | None] = Counter()
    for (_, reason), count in pages.items():
        reasons[reason] += count
    log_counts("pages", reasons)
