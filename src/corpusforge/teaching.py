"""Lessons for the identifiers, straight from wikis' dumps."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from corpusforge.errors import CorpusforgeError
from corpusforge.languages import label_of
from corpusforge.lid.identifiers import Identifier
from corpusforge.lid.lessons import MIN_SENTENCES, choose_lesson
from corpusforge.options import SentenceOptions, WikiOptions
from corpusforge.parallel import Processes
from corpusforge.text.conventions import conventions
from corpusforge.text.duplicates import duplicate_keys, find_duplicates
from corpusforge.text.training import SentenceMaker
from corpusforge.wiki.dump import Dump
from corpusforge.wiki.extract import PageCounts, articles_of

_SENTENCES_TO_READ = 300_000


def wiki_sentences(dump: Dump) -> list[str]:
    """A wiki's sentences without repeats and bot-made ones; of a large wiki, those of its first articles."""
    options = SentenceOptions()
    split = SentenceMaker(conventions(dump.site.language), options)
    articles = articles_of(dump, WikiOptions(), Processes(), PageCounts())
    pairs = (
        (sentence.text, article.title) for article in articles for sentence in split(article) if not sentence.dropped
    )
    found = list(islice(pairs, _SENTENCES_TO_READ))
    texts = [text for text, _ in found]
    reasons = find_duplicates(duplicate_keys(texts, [title for _, title in found]), texts.__getitem__, options)
    return [text for text, reason in zip(texts, reasons, strict=True) if not reason]


def lessons_from(dumps: Sequence[str | Path], identifiers: Sequence[Identifier]) -> dict[str, list[str]]:
    lessons: dict[str, list[str]] = {}
    for name in dumps:
        dump = Dump(name)
        label = label_of(dump.site.language)
        if not (lesson := choose_lesson(label, wiki_sentences(dump), identifiers)):
            raise CorpusforgeError(f"{name} has fewer than {MIN_SENTENCES} sentences to learn from. Leave it out.")
        lessons.setdefault(label, []).extend(lesson)
    return lessons
