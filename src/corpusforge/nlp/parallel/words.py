"""The words of a sentence, in a form that can be compared between languages and scripts."""

import re
import unicodedata

import regex
from anyascii import anyascii

from corpusforge.nlp.text.characters import LETTER, script
from corpusforge.nlp.text.unspaced import may_be_unspaced, words_of

# A word, a number or one mark: "l", "'", "an", "1", ".", "200"
_TOKEN = re.compile(rf"{LETTER}+|\d+|\S")
# A Chinese character, which has a meaning of its own: 村. Or a run of kana, or of Thai and its neighbours: ありがとう
_UNSPACED = regex.compile(r"\p{Han}|\p{Hiragana}+|[\p{Katakana}ー]+|(\p{Line_Break=Complex_Context}+)")
# Every language has its own quotation marks and dashes.
_MARKS = dict.fromkeys("«»„“”‚‹›「」『』《》", '"') | dict.fromkeys("‐‑–—−", "-")
# Letters that spellings and scripts swap most often: the ph of "photo" and the f of "foto"
_DIGRAPH = re.compile(r"(?<=[bcdgkrstz])h|ph|x|qu")
_SOUNDS = str.maketrans("aeiouyjckqgbpdtvwfsz", "aaaaaaakkkkppttfffss")
# A letter twice or more: the tt of "otto"
_DOUBLED = re.compile(r"(.)\1+")
# What transliteration adds for signs that are no sounds: the ' of "Ol'ga"
_NOT_SPELT = re.compile(r"[^a-z0-9]")


def tokens_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text)
    if may_be_unspaced(text):
        text = _UNSPACED.sub(lambda run: f" {' '.join(words_of(run[1])) if run[1] else run[0]} ", text)
    return _TOKEN.findall(text)


def wording_of(text: str) -> str:
    """The same for texts that differ only in punctuation, spaces or capitals."""
    return " ".join([token for token in tokens_of(text.casefold()) if token[0].isalnum()])


def is_word(token: str) -> bool:
    return token[0].isalpha()


def plain(token: str) -> str:
    """A word in lower case; a number or a mark as ASCII has it."""
    if is_word(token):
        return token.lower()
    return _MARKS.get(token) or (token if token.isascii() else anyascii(token) or token)


def spelling_of(word: str) -> str:
    """In Latin letters without marks. A Chinese character stays: hundreds share each syllable."""
    if not is_word(word) or (len(word) == 1 and script(word) == "Han"):
        return word
    return _NOT_SPELT.sub("", anyascii(word).lower()) or word


def sound_of(spelling: str) -> str:
    """The same for many spellings of one word: fatakrafa for "photography" and for "fotografia"."""
    simpler = _DIGRAPH.sub(lambda found: {"h": "", "ph": "f", "x": "ks", "qu": "k"}[found[0]], spelling)
    return _DOUBLED.sub(r"\1", simpler.translate(_SOUNDS))
