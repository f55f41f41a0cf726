"""Posts and articles straight from a dump."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpusforge.options import WikiOptions
from corpusforge.parallel import Processes
from corpusforge.records import Article, Post
from corpusforge.wiki.dump import Dump
from corpusforge.wiki.extract import articles_of, posts_of
from corpusforge.wiki.notices import gaps_notice, unread_notice

Source = str | Path | Sequence[str | Path]
log = logging.getLogger(__name__)


def talk(dump: Source, *, workers: int = 1, options: WikiOptions | None = None) -> Iterator[Post]:
    """Every discussion post of a dump, in the dump's order."""
    unread: Counter[str] = Counter()
    for post in posts_of(Dump(dump), options or WikiOptions(), Processes(workers)):
        if post.unread_timestamp:
            unread[post.unread_timestamp] += 1
        yield post
    if unread:
        log.warning(unread_notice(unread))


def articles(dump: Source, *, workers: int = 1, options: WikiOptions | None = None) -> Iterator[Article]:
    """The prose of every article of a dump, in the dump's order."""
    gaps: Counter[str] = Counter()
    for article in articles_of(Dump(dump), options or WikiOptions(), Processes(workers)):
        for gap in article.gaps:
            gaps[gap.template] += 1
        yield article
    if gaps:
        log.warning(gaps_notice(gaps))
