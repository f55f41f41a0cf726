"""The sentences of a dump's articles, as a corpus would keep them."""

import logging
import re
from collections.abc import Collection as Container
from collections.abc import Iterator

from corpusforge.model.errors import CorpusforgeError
from corpusforge.model.options import SentenceOptions, WikiOptions
from corpusforge.model.records import LaidOutArticle
from corpusforge.nlp.text.article_sentences import SentenceMaker
from corpusforge.nlp.text.conventions import conventions
from corpusforge.nlp.text.learning import learn_prose
from corpusforge.nlp.text.sentence_kinds import Style
from corpusforge.sources.parallel.collections import Collection, Quoted
from corpusforge.sources.parallel.titles import Titles, title_key
from corpusforge.sources.wiki.dump import Dump
from corpusforge.sources.wiki.streams import PageCounts, articles_of
from corpusforge.store.repeats import dropped_among
from corpusforge.support.running import Runner
from corpusforge.wikitext.page import Page
from corpusforge.wikitext.site import ARTICLE

WHOLE_WIKI_CHARACTERS = 60_000_000
"""Of articles' wikitext, which give some 150,000 sentences. Of a larger wiki, only the paired articles are read."""
# Where a redirect leads: Udin in #REDIRECT [[Udin#Storie]]
_FIRST_LINK = re.compile(r"\[\[([^\[\]|#]*+)")
log = logging.getLogger(__name__)


class WikiSentences(Collection):
    def __init__(self, dump: Dump, runner: Runner) -> None:
        self._dump, self._runner, self._characters = dump, runner, 0
        self.name, self.language, self.wiki_code = dump.site.name, dump.site.language, dump.site.code

    def _pages(self) -> Iterator[Page]:
        runs = self._dump.runs(f"Reading the titles of {self.name}", self._runner.threads)
        return (page for run in runs for page in run.pages() if page.namespace == ARTICLE)

    def titles(self, other_code: str | None) -> Titles:
        # A link to the same article in the other wiki, as pages had them before Wikidata: [[it:Udine]]
        link = re.compile(rf"\[\[{re.escape(other_code)}:([^\[\]|#]++)\]\]") if other_code else None
        found, self._characters = Titles(), 0
        for page in self._pages():
            key = title_key(page.title)
            if page.is_redirect:
                if goal := _FIRST_LINK.search(page.text):
                    found.redirects[key] = title_key(goal[1])
                continue
            self._characters += len(page.text)
            found.articles[key] = found.by_page_id[page.id] = page.title
            if link and (other := link.search(page.text)):
                found.links.append((page.title, other[1]))
        return found

    def sentences(self, paired_titles: Container[str]) -> list[Quoted]:
        is_large = self._characters > WHOLE_WIKI_CHARACTERS
        if is_large and not paired_titles:
            raise CorpusforgeError(
                f"{self.name} is too large to mine whole, and no title pairs its articles with the other side's. Give "
                "the first wiki's langlinks.sql.gz with --links."
            )
        if is_large:
            log.info("%s is large, so only its %s paired articles are read.", self.name, f"{len(paired_titles):,}")
        wanted = frozenset(paired_titles) if is_large else None
        articles = list(articles_of(self._dump, WikiOptions(), self._runner, PageCounts(), wanted))
        found = self.within_limits(self._cut(articles))
        reasons = dropped_among([one.text for one in found], [one.title or "" for one in found], SentenceOptions())
        return [one for one, reason in zip(found, reasons, strict=True) if not reason]

    def _cut(self, articles: list[LaidOutArticle]) -> Iterator[Quoted]:
        language = self._dump.site.language
        learnt = learn_prose(articles, language)
        rules = conventions(language).with_habits(learnt["habits"])
        cut = SentenceMaker(rules, SentenceOptions(), Style(**learnt["style"] or {}))
        for article in articles:
            for one in cut(article):
                if not one.dropped:
                    yield Quoted(
                        one.text, None, one.id, article.title, article.url, article.page_id, article.revision_id
                    )
