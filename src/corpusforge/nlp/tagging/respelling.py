"""Sentences as some related variety might write them."""

import unicodedata
from random import Random

from anyascii import anyascii

from corpusforge.nlp.tagging.word_types import Sentences

_RESPELT = 0.1
"""The share of words that are spelt anew."""
_NOT_SHORTENED = 0.75
"""Of those, the share that gain or change a letter. The others lose one."""
VOWELS = tuple("aeiouy")
"""Of a word that has been put into ASCII."""


def respelt(sentences: Sentences, random: Random) -> list[list[str]]:
    """Some words differ by one letter."""

    def respell(form: str) -> str:
        if len(form) < 2 or not form.isalpha() or random.random() > _RESPELT:
            return form
        letters = random.choice(random.choice(sentences)).lower()
        cut, letter = random.randrange(1, len(form) + 1), random.choice([*filter(str.isalpha, letters)] or "e")
        if random.random() < _NOT_SHORTENED:
            return form[: cut - random.randrange(2)] + letter + form[cut:]
        return form[: cut - 1] + form[cut:]

    return [list(map(respell, sentence)) for sentence in sentences]


def in_a_dialect(form: str, in_vowels_too: bool, random: Random) -> str:
    """With a change by which spellings differ more often than words do: an accent, a double letter, a glide."""
    vowels = [place for place, letter in enumerate(form) if anyascii(letter).lower() in VOWELS]
    place = random.randrange(len(form))
    vowel = random.choice(vowels or [place])
    before, after = form[:vowel], form[vowel + 1 :]
    changes = [form[: vowel + 1] + "\u0301" + after, form[: place + 1] + form[place:]]
    if in_vowels_too:
        other, glide = random.choice(VOWELS), random.choice("hj")
        changes += before + other + after, before + other + form[vowel:], before + after or form
        changes.append(form[:place] + glide + form[place:])
    return unicodedata.normalize("NFC", random.choice(changes))
