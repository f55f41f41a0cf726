"""A dump's posts or articles as a stream, with no corpus behind it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from corpusforge.model.options import Kind, WikiOptions
from corpusforge.model.records import LaidOutArticle, Post
from corpusforge.sources.wiki.dump import Dump, PageRun
from corpusforge.sources.wiki.extract import Extractor, PageResult
from corpusforge.sources.wiki.whole_dump import finished
from corpusforge.store.history import HistoryStore
from corpusforge.store.templates import TemplateStore
from corpusforge.support.running import Runner

PageCounts = Counter[tuple[int, str | None]]
"""By namespace, and by why the pages were skipped."""
type Titles = frozenset[str] | None
"""Of the pages to read; None for all."""
_WORKERS_PER_THREAD = 8
"""One thread unpacks as fast as about so many workers read, and more would take their cores."""


def _results_of(extract: Extractor, titles: Titles, run: PageRun) -> tuple[PageCounts, list[PageResult]]:
    """The skipped pages are not worth sending back from a worker."""
    results = [(page.namespace, extract(page)) for page in run.pages() if titles is None or page.title in titles]
    counts = Counter((namespace, result.skipped) for namespace, result in results)
    return counts, [result for _, result in results if not result.skipped]


def _read(
    dump: Dump, kind: Kind, options: WikiOptions, runner: Runner, counts: PageCounts, titles: Titles = None
) -> Iterator[PageResult]:
    """Read the dump twice, since templates may lie anywhere in it. A broken file shows in the first pass."""
    with TemporaryDirectory(prefix="templates-") as folder:
        templates = TemplateStore(Path(folder, "templates.db"))
        history = HistoryStore(Path(folder, "history.db")) if dump.has_history and kind == "posts" else None
        runs = dump.runs("Collecting templates", runner.threads, history)
        templates.add(entry for run in runs for entry in run.templates())
        if history:
            history.join([])
        task = partial(_results_of, Extractor(dump.site, templates, options, (kind,), history=history), titles)
        for seen, results in runner.map(task, dump.runs("Reading pages", ceil(runner.threads / _WORKERS_PER_THREAD))):
            counts.update(seen)
            yield from results


def articles_of(
    dump: Dump, options: WikiOptions, runner: Runner, counts: PageCounts, titles: Titles = None
) -> Iterator[LaidOutArticle]:
    """Each page that is read is added to `counts`."""
    return (result.article for result in _read(dump, "articles", options, runner, counts, titles) if result.article)


def posts_of(dump: Dump, options: WikiOptions, runner: Runner, counts: PageCounts) -> Iterator[Post]:
    """Each page that is read is added to `counts`."""
    return finished(result.posts for result in _read(dump, "posts", options, runner, counts))
