"""Files to mine whose true pairs are known, made from the translations of two games and of Wikipedia articles.

Wesnoth's campaigns are stories and talk, Freeciv's nations are short histories, and the articles are OLDI Seed's, in
../shared/data/wiki/tour. Each text is known by its English original, so any two languages give pairs, and texts on like
subjects that are none. Real wikis were written apart: they say the same things, and have next to no pair.
"""

import bz2
import gettext
import random
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from corpusforge.nlp.text.conventions import conventions
from corpusforge.nlp.text.sentences import sentence_spans
from corpusforge.sources.parallel.aligning import open_collection
from corpusforge.support.running import Runner

WIKIS = Path(__file__).resolve().parents[2] / "shared/data/wiki"
CATALOGUES = {
    "stories": [f"wesnoth-{name}" for name in "httt utbs sotbe trow dm thot nr ei did dw tsg low".split()],
    "histories": ["freeciv-nations"],
}
# Genre, languages, sentences a side, true pairs, layout. None of these pairs of languages is among those we report.
PLANS = [
    ("stories", "gl", "pt_BR", 3000, 400, "shuffled"),
    ("stories", "sk", "pl", 3000, 400, "shuffled"),
    ("stories", "cs", "de", 3000, 400, "shuffled"),
    ("stories", "et", "fi", 800, 200, "shuffled"),
    ("stories", "bg", "ru", 3000, 100, "shuffled"),
    ("stories", "zh_TW", "zh_CN", 600, 300, "shuffled"),
    ("stories", "ja", "zh_TW", 2000, 800, "shuffled"),
    ("stories", "el", "en_GB", 500, 450, "shuffled"),
    ("stories", "sv", "de", 150, 60, "shuffled"),
    ("stories", "id", "es", 3000, 0, "shuffled"),
    ("stories", "ca", "fr", 2000, 0, "shuffled"),
    ("stories", "hu", "it", 600, 450, "in order"),
    ("stories", "tr", "ru", 3000, 500, "in articles"),
    ("histories", "ca", "fr", 800, 200, "shuffled"),
    ("histories", "pl", "de", 800, 200, "shuffled"),
    ("histories", "fi", "ru", 500, 150, "shuffled"),
    ("histories", "gd", "es", 500, 100, "shuffled"),
    ("histories", "ru", "fr", 800, 100, "shuffled"),
    ("histories", "ca", "es", 400, 0, "shuffled"),
    ("histories", "ru", "pl", 700, 0, "shuffled"),
    ("histories", "fi", "pl", 500, 250, "in order"),
    ("histories", "es", "de", 800, 100, "in articles"),
    ("histories", "ca", "fi", 700, 0, "in articles"),
    ("articles", "lij", "crh", 1500, 200, "shuffled"),
    ("articles", "ace", "bm", 800, 200, "shuffled"),
    ("articles", "bh", "ps", 1500, 300, "shuffled"),
    ("articles", "gn", "lij", 1500, 40, "shuffled"),
    ("articles", "crh", "ace", 400, 100, "shuffled"),
    ("articles", "lij", "bh", 400, 150, "shuffled"),
    ("articles", "lij", "bh", 400, 0, "shuffled"),
    ("histories", "fi", "ru", 500, 150, "in articles"),
]
# Two wikis, and so many sentences of each, from its first articles
WRITTEN_APART = [("dumps/fur", "tour/lij", 4000), ("dumps/en", "dumps/fur", 3000), ("dumps/de", "dumps/ltg", 3000)]
# Markup and placeholders: <i>, $unit.name|, and a hint for translators such as female^
_NOT_TEXT = re.compile(r"<[^>]*>|\$[\w.|]+|^\??\w+[\^:]")
_LEAST_WORDS, _SAME_START = 5, 25
"""Shorter sentences translate each other by luck. Those that start alike for so many letters are variants of one."""
_MESSAGES_PER_ARTICLE = {"stories": 20, "histories": 2, "articles": 1}
"""Some thirty sentences, some six, and ten."""


@dataclass
class Bitext:
    name: str
    texts: tuple[list[str], list[str]]
    articles: list[list[int]] | None
    true_pairs: set[tuple[int, int]]


def sentences(text, language):
    text = " ".join(_NOT_TEXT.sub("", text).split())
    return [text[start:end] for start, end in sentence_spans(text, conventions(language.partition("_")[0]))]


def seed_articles(language):
    """Every language has the same sentences, one to a paragraph, on pages of the same title."""
    dump = ElementTree.fromstring(bz2.decompress((WIKIS / f"tour/{language}wiki.xml.bz2").read_bytes()))
    places = {
        (page.findtext("{*}title"), number): text
        for page in dump.iterfind("{*}page")
        if page.findtext("{*}ns") == "0"
        for number, text in enumerate(page.findtext("{*}revision/{*}text").split("\n\n"))
    }
    return {place: (text, place) for place, text in places.items()}


@cache
def translations(folder, genre, language):
    """By the start of the English sentence: the translation, and its place, which is its message and its number."""
    if genre == "articles":
        return seed_articles(language)
    found = {}
    for name in CATALOGUES[genre]:
        for path in Path(folder).glob(f"**/{language}/LC_MESSAGES/{name}.mo"):
            with path.open("rb") as file:
                catalogue = gettext.GNUTranslations(file)._catalog
            for english, text in catalogue.items():
                if not english or not isinstance(english, str):
                    continue
                originals, own = sentences(english, "en"), sentences(text, language)
                for number, original in enumerate(originals if len(own) == len(originals) else ()):
                    if len(original.split()) >= _LEAST_WORDS:
                        found.setdefault(original[:_SAME_START].lower(), (own[number], ((name, english), number)))
    return found


def bitext(folder, genre, source, target, size, true_pairs, layout):
    sides, rng = [translations(folder, genre, language) for language in (source, target)], random.Random(0)
    places = {key: place for side in sides for key, (_, place) in side.items()}
    shared = sorted(key for key in sides[0].keys() & sides[1].keys() if sides[0][key][0] != sides[1][key][0])
    shared = rng.sample(shared, true_pairs)
    keys, rest = [list(shared), list(shared)], sorted(places.keys() - set(shared))
    for key in rng.sample(rest, len(rest)):
        if open_sides := [own for own, side in zip(keys, sides, strict=True) if key in side and len(own) < size]:
            min(open_sides, key=len).append(key)
    keys = [sorted(own, key=places.get) if layout == "in order" else rng.sample(own, len(own)) for own in keys]
    messages = {message: number for number, message in enumerate(sorted({one for one, _ in places.values()}))}
    articles = [[messages[places[key][0]] // _MESSAGES_PER_ARTICLE[genre] for key in own] for own in keys]
    return Bitext(
        f"{genre} {source}-{target}, {layout}",
        ([sides[0][key][0] for key in keys[0]], [sides[1][key][0] for key in keys[1]]),
        articles if layout == "in articles" else None,
        {(keys[0].index(key), keys[1].index(key)) for key in shared},
    )


@cache
def wiki_sentences(name):
    return [one.text for one in open_collection([next(WIKIS.glob(f"{name}wiki*"))], Runner()).sentences(())]


def written_apart(source, target, size):
    return Bitext(f"{source}-{target}", (wiki_sentences(source)[:size], wiki_sentences(target)[:size]), None, set())


def bitexts(folder):
    return [bitext(folder, *plan) for plan in PLANS] + [written_apart(*plan) for plan in WRITTEN_APART]
