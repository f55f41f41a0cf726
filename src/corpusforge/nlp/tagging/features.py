"""What the default tagger sees of a word. A feature is the hash of its name, such as "3 ing" for that ending."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from corpusforge.nlp.tagging.patterns import kind_of
from corpusforge.nlp.tagging.spellings import Hashes, Integers, Spellings, hashes_of, prefixed

# All but the last two of a run: sooo becomes soo
_REPEATS = re.compile(r"(.)(?=\1\1)")
# What dialects spell most freely: without these, ikkje and ikke are both k
_DOUBLES, _LOOSE_LETTERS = re.compile(r"(.)(?=\1)"), dict.fromkeys(map(ord, "aeiouyæøåjh'"))
# Combining accents, as in the decomposed é
_MARKS = re.compile("[\u0300-\u036f]")
_LONGEST = 24
"""Of a longer token, such as a link, the two ends tell all."""
_OPAQUE = ("url", "email", "handle")
"""Their spelling says nothing."""


class Found(NamedTuple):
    words: Integers
    """The number of the word that has each feature."""
    features: Hashes


def _each(change: Callable[[str], str], words: Sequence[str]) -> list[str]:
    """One call on all the words' lines is far quicker than one for each."""
    return change("\n".join(words)).split("\n") if words else []


def _kind_of_character(character: str) -> str:
    return "A" if character.isupper() else "a" if character.isalpha() else "9" if character.isdigit() else character


def _shape(text: str) -> str:
    return _REPEATS.sub("", text.translate({ord(one): _kind_of_character(one) for one in set(text)}))


def _without_accents(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", text))


def _consonants(text: str) -> str:
    return _DOUBLES.sub("", text).translate(_LOOSE_LETTERS)


def normalised(forms: Sequence[str]) -> list[str]:
    """In lower case, and not drawn out. A word such as www stays."""
    lower = _each(lambda text: text.lower().replace("’", "'"), forms)
    short = _each(partial(_REPEATS.sub, ""), lower)
    return [word if len(word) < 4 and word.isalpha() else cut for word, cut in zip(lower, short, strict=True)]


def _named(words: Integers, features: dict[str, Hashes]) -> Found:
    hashes = prefixed([f"{name} " for name in features], np.array(list(features.values())))
    return Found(np.tile(words, len(features)), hashes.ravel())


def _joined(*parts: Found) -> Found:
    return Found(np.concatenate([part.words for part in parts]), np.concatenate([part.features for part in parts]))


def describe(forms: Sequence[str]) -> tuple[Found, Found]:
    """Features for each word's own tag, and the fewer that bear on its neighbours' tags."""
    kinds = ["word" if form.isalpha() else str(kind_of(form)) for form in forms]
    telling = np.array([number for number, kind in enumerate(kinds) if kind not in _OPAQUE], np.intp)
    own, shared = _spelling_features([forms[number] for number in telling.tolist()], telling)
    shared = _joined(shared, _named(np.arange(len(forms)), {"K": hashes_of(kinds)}))
    return _joined(own, shared), shared


def _spelling_features(forms: list[str], numbers: Integers) -> tuple[Found, Found]:
    """Bare n-grams have no spaces, so they cannot be taken for the named features."""
    forms = [form if len(form) <= _LONGEST else form[: _LONGEST // 2] + form[-_LONGEST // 2 :] for form in forms]
    lower = normalised(forms)
    plain = _each(_without_accents, lower)
    words, padded = Spellings(lower), Spellings([f"<{word.lstrip('#')}>" for word in plain])
    cases = ["U" if form.isupper() else "T" if form[0].isupper() else "l" for form in forms]
    shared = {
        "W": words.whole(),
        "H": Spellings(_each(_shape, forms)).first(6),
        "3": words.last(3),
        "2": words.last(2),
        "1": words.last(1),
    }
    own = {
        "BIAS": np.zeros(len(forms), np.uint64),
        "L": hashes_of("012345678")[np.minimum(words.lengths, 8)],
        "WC": hashes_of(forms),
        "WP": padded.whole(),
        "C": hashes_of([case + word[-2:] for case, word in zip(cases, lower, strict=True)]),
        "V": hashes_of(_each(_consonants, plain)),
        "T": words.last(4),
        "U": words.last(5),
        "P": padded.first(2),
    }
    ngrams = (Found(numbers[owners], hashes) for owners, hashes in map(padded.ngrams, (3, 4)))
    return _joined(_named(numbers, own), *ngrams), _named(numbers, shared)
