"""Learn from the first texts of a source how its sentences are written."""

from collections.abc import Iterable
from dataclasses import asdict, replace

from corpusforge.model.records import Document, LaidOutArticle, Row
from corpusforge.nlp.text.article_sentences import style_of
from corpusforge.nlp.text.conventions import conventions
from corpusforge.nlp.text.habits import learn_habits

_CHARACTERS, _LONGEST_TEXT, _SHORTEST_PARAGRAPH = 1_000_000, 50_000, 40
"""A million show every common abbreviation. No one text should make up much of them, and short lines are no prose."""


def learn_prose(texts: Iterable[LaidOutArticle | Document], language: str) -> Row:
    """The `habits` of all prose, and the `style` of the articles."""
    paragraphs: list[str] = []
    articles, size = [], 0
    for whole in texts:
        prose = replace(whole, text=whole.text[:_LONGEST_TEXT])
        found = [line for line in prose.text.split("\n") if len(line) >= _SHORTEST_PARAGRAPH]
        paragraphs += found
        articles += [prose] if isinstance(prose, LaidOutArticle) else []
        size += sum(map(len, found))
        if size >= _CHARACTERS:
            break
    if not paragraphs:
        return {"habits": None, "style": None}
    habits = learn_habits(paragraphs)
    return {"habits": habits, "style": asdict(style_of(articles, conventions(language).with_habits(habits)))}
