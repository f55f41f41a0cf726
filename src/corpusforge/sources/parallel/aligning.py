"""Open two collections, pair their articles, and mine their sentences."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpusforge.model.errors import CorpusforgeError
from corpusforge.nlp.parallel.encoder import Encoder
from corpusforge.nlp.parallel.mining import mine
from corpusforge.nlp.parallel.side import NO_ARTICLE
from corpusforge.sources.parallel.collections import Collection, Listed, Quoted, sentences_in_file
from corpusforge.sources.parallel.links import is_sql, links_in_sql, links_in_table
from corpusforge.sources.parallel.titles import paired_titles
from corpusforge.support.running import Runner

_DUMP_MARKS = {".xml", ".bz2", ".7z"}
"""In a dump's name. It is asked first, since the reader of dumps takes long to load."""
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Pair:
    source: Quoted
    target: Quoted
    score: float
    """The chance that they translate each other."""


def is_dump_name(path: Path) -> bool:
    return any(mark in path.name.lower() for mark in _DUMP_MARKS) or (path.is_dir() and any(path.glob("*.xml*")))


def open_collection(paths: Sequence[Path], runner: Runner) -> Collection:
    """A dump or its parts, or one file of sentences."""
    if is_dump_name(paths[0]):
        from corpusforge.sources.parallel.wikis import WikiSentences
        from corpusforge.sources.wiki.dump import Dump

        return WikiSentences(Dump(paths), runner)
    if paths[0].is_dir():
        raise CorpusforgeError(f"{paths[0]} is no dump, corpus or release. If it has documents, build it first.")
    return Listed(str(paths[0]), (one for path in paths for one in sentences_in_file(path)))


def _paired_articles(source: Collection, target: Collection, links: Path | None) -> dict[str, str]:
    given = links_in_table(links) if links and not is_sql(links) else []
    own = source.titles(target.wiki_code)
    if links and is_sql(links):
        given = links_in_sql(links, own.by_page_id, target.wiki_code)
    other = target.titles(source.wiki_code)
    if links and not any(own.find(first) and other.find(second) for first, second in given):
        raise CorpusforgeError(
            f"{links} pairs no article of {source.name} with one of {target.name}. Its links must lead from the first "
            "to the second."
        )
    return paired_titles(own, other, given)


def align_collections(source: Collection, target: Collection, links: Path | None, encoder: str | None) -> list[Pair]:
    encode = Encoder(encoder) if encoder else None  # A wrong name should not wait for the mining.
    titles = _paired_articles(source, target, links)
    numbers = [{title: number for number, title in enumerate(own)} for own in (titles, titles.values())]
    sources, targets = source.sentences(numbers[0]), target.sentences(numbers[1])
    articles = [
        [own.get(one.title or "", NO_ARTICLE) for one in side]
        for own, side in zip(numbers, (sources, targets), strict=True)
    ]
    found = mine([one.text for one in sources], [one.text for one in targets], articles, encode)
    paired = f", with {len(titles):,} pairs of articles" if titles else ""
    log.info(f"Found {len(found):,} pairs among {len(sources):,} and {len(targets):,} sentences{paired}.")
    return [Pair(sources[one.source], targets[one.target], round(one.chance, 3)) for one in found]
