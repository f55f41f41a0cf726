"""Words in any script as segments, and how alike two segments sound."""

import csv
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import regex
from anyascii import anyascii
from scipy.spatial.distance import cdist

from corpusforge.atlas.alignment import segments
from corpusforge.atlas.tables import Floats

# A letter of another script, such as ж or ক. The IPA borrows β, θ and χ from Greek, and other notations δ and γ.
_NOT_LATIN = regex.compile(r"(?V1)[\p{L}--\p{Lm}--\p{Latin}--[βθχδγ]]")
# What ASCII has to write for one sound: the sh of ш, the bh of ভ, the ` of ع
_DIGRAPH = regex.compile(r"[bcdgjkpstz]h|`")
_DIGRAPHS = {"sh": "ʃ", "zh": "ʒ", "ch": "t͡ʃ", "`": "ʕ"}
"""The others are aspirates."""
# What is no sound: the + between morphemes, brackets, the * of a reconstruction
_SILENT = regex.compile(r"[\p{P}\p{Sm}\p{Cf}\p{Cc}]+")
# Diacritics and modifier letters: all but the t of t̪ʰ
_MARKS = regex.compile(r"[\p{M}\p{Lm}]")
# A letter, and its diacritics: t and ʲ in tʲ
_MARKED_LETTER = regex.compile(rf"(.)({_MARKS.pattern}*)")
_STANDARD = str.maketrans(
    {"ʦ": "ts", "ʣ": "dz", "ʧ": "tʃ", "ʤ": "dʒ", "ʨ": "tɕ", "ʥ": "dʑ", "ɚ": "ə", "ɝ": "ɜ", "ɿ": "ɨ", "ʅ": "ɨ", "ł": "ɫ"}
)
"""Old and regional symbols that panphon lacks."""
_SIGNS = {"+": 1.0, "0": 0.0, "-": -1.0}
_WEIGHTS = {"syl": 3, "cons": 2, "son": 2, "cor": 2, "lab": 2, "nas": 2}
"""The features that sound change seldom touches. The others count once."""


def segments_of(word: str, is_segmented: bool) -> list[str]:
    """A segmented word is cut at its spaces, and another into letters. Other scripts are put into Latin first."""
    word = unicodedata.normalize("NFC", word.lower())
    if _NOT_LATIN.search(word):
        word = _DIGRAPH.sub(lambda found: _DIGRAPHS.get(found[0], f"{found[0][0]}ʰ"), anyascii(word).lower())
    word = _SILENT.sub("", word.replace(":", "ː")).replace("ˈ", "").replace("ˌ", "")
    found = word.split() if is_segmented else segments(word)
    return [unicodedata.normalize("NFC", segment.replace("ɡ", "g")) for segment in found]


@cache
def bare_sound(segment: str) -> str:
    """Without its diacritics, which come and go between cognates, and which each transcriber uses differently."""
    return _MARKS.sub("", unicodedata.normalize("NFD", segment.translate(_STANDARD))) or segment


@cache
def heard_sound(segment: str) -> str:
    """With those diacritics that change a feature, such as length or palatalisation."""
    sound = letter = ""
    for character in unicodedata.normalize("NFD", segment.translate(_STANDARD)):
        if not _MARKS.match(character):
            letter = character
            sound += letter
        elif _changes(letter, character).any():
            sound += character
    return sound or segment


@cache
def _signs_of_sounds() -> dict[str, list[str]]:
    """panphon's table, with its header under "ipa". Importing panphon itself would take over a second."""
    table = Path(str(distribution("panphon").locate_file("panphon/data/ipa_all.csv"))).read_text("utf-8")
    rows = csv.reader(unicodedata.normalize("NFD", table).replace("ɡ", "g").splitlines())
    return {sound: signs for sound, *signs in rows}


def _listed_features(sound: str) -> Floats:
    """All 0 for what the table lacks, such as a tone's number."""
    table = _signs_of_sounds()
    weights = np.array([_WEIGHTS.get(name, 1) for name in table["ipa"]])
    return weights * ([_SIGNS[sign] for sign in table[sound]] if sound in table else 0.0)


def _changes(letter: str, mark: str) -> Floats:
    """What a diacritic adds to the features of a letter."""
    is_listed = letter in _signs_of_sounds() and letter + mark in _signs_of_sounds()
    return (_listed_features(letter + mark) - _listed_features(letter)) * is_listed


def features_of(sound: str) -> Floats:
    """A diphthong or an affricate lies between its letters. A letter that is no IPA counts as the nearest in ASCII."""
    table, bare = _signs_of_sounds(), _MARKS.sub("", sound)
    letters = "".join(letter if letter in table else anyascii(letter).lower() for letter in bare)
    features = np.mean([_listed_features(letter) for letter in letters if letter in table] or [_listed_features("")], 0)
    for letter, marks in _MARKED_LETTER.findall(sound):
        for mark in marks:
            features = np.where(_changes(letter, mark), _listed_features(letter + mark), features)
    return features


def feature_distances(sounds: Sequence[str]) -> Floats:
    """Between all the sounds: the weighted number of articulatory features in which they differ."""
    features = np.array([features_of(sound) for sound in sounds])
    return cdist(features, features, "cityblock") / 2
