"""What the search for repeated sentences needs to know of each one. It depends on no other, so it can be kept.

A frame is what bots fill with names and numbers. A sketch and its bands are MinHash's: sentences that are alike tend
to share the smallest hashes of their character n-grams.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import cpdist

from corpusforge.nlp.text.ngrams import code_points, rolling_hashes

BANDS, _SHINGLE = 16, 4
"""Two hashes make a band. With fewer bands or longer shingles, sentences with scattered changes are missed."""
_BINS = 64
"""Each gives one bit of the sketch."""
MOST_DIFFERENT_BITS, RIVALS = 24, 4
"""Unrelated sketches differ in 32 bits. A sentence is compared with so many of the likest earlier ones."""
NEIGHBOURS = (1, 2, 3)
"""How far back they are sought, among those that share a band. A list's entries may share it by the thousand."""
_MIN_FRAME_WORDS, _MIN_FRAME_LETTERS = 2, 8
"""With less of both, a frame tells nothing."""
_SHORT_FRAME_WORDS, SHORT_FRAME_FACTOR = 4, 4
"""People repeat short frames too, such as "was born in", so those need that many times more repeats."""
_CHUNK = 1000
"""Sentences at a time. Small arrays stay in the processor's cache."""
_PUNCTUATION = """,.;:!?()[]"“”„«»'’/–—-"""
_BETWEEN_WORDS, _NAME_OR_NUMBER, _LOWER_CASE, _CASELESS = range(4)
"""The classes of characters."""
_EMPTY = np.iinfo(np.uint32).max
_ODD = np.uint32(2246822519)
"""Any large odd number mixes well. This is one of xxHash's."""
type Keys = dict[str, NDArray[Any]]


def duplicate_keys(texts: Sequence[str], titles: Sequence[str]) -> Keys:
    """A column for each of frame, is_short_frame, length, sketch, and band_0 onwards. There must be a text."""
    chunks = [
        _frames(texts[start : start + _CHUNK], titles[start : start + _CHUNK]) | _minhash(texts[start : start + _CHUNK])
        for start in range(0, len(texts), _CHUNK)
    ]
    return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}


def are_alike(texts: Sequence[str], others: Sequence[str], least: float) -> NDArray[np.bool_]:
    """For each pair, whether edit distance finds them at least so alike."""
    return cpdist(texts, others, scorer=ratio, score_cutoff=100 * least) > 0


@cache
def _character_tables() -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """For each character of Unicode's first plane, its class and its part in a word's hash."""
    characters = np.arange(1 << 16, dtype=np.uint32).view("U1")
    is_digit = np.strings.isdecimal(characters)
    classes = np.full(len(characters), _CASELESS, np.uint8)
    classes[np.strings.islower(characters)] = _LOWER_CASE
    classes[np.strings.isupper(characters) | is_digit] = _NAME_OR_NUMBER
    classes[np.strings.isspace(characters) | np.isin(characters, list(_PUNCTUATION))] = _BETWEEN_WORDS
    *_, hashes = rolling_hashes(np.arange(len(characters), dtype=np.uint32).repeat(3), 3)
    values = (_mixed(hashes[::3]) >> np.uint64(32)).astype(np.uint32)
    values[is_digit | (classes == _BETWEEN_WORDS)] = 0
    return classes, values


def _mixed(numbers: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's last steps, after which sums of different numbers seldom agree."""
    numbers = (numbers ^ (numbers >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return (numbers ^ (numbers >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)


def _frames(texts: Sequence[str], titles: Sequence[str]) -> Keys:
    """A hash of the words that are left without names and numbers, or 0 when those are too few to tell."""
    # Scripts without case show their names only where they repeat the title.
    untitled = [
        f" {text.replace(title, ' ') if len(title) > 1 else text} " for text, title in zip(texts, titles, strict=True)
    ]
    points, lengths = code_points(untitled)
    points = points.astype(np.uint16)  # The rare characters of higher planes pass for others.
    classes, values = (table.take(points) for table in _character_tables())
    in_word = classes != _BETWEEN_WORDS
    edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    is_kept = classes[starts] != _NAME_OR_NUMBER
    sums = values.cumsum(dtype=np.uint32)
    starts, ends = starts[is_kept], ends[is_kept]
    last_words = np.searchsorted(starts, lengths.cumsum())
    counts = np.diff(last_words, prepend=0)
    places = np.arange(len(starts)) - np.repeat(last_words - counts, counts)
    words = (sums[ends - 1] - sums[starts - 1]).astype(np.uint64) + (places.astype(np.uint64) << np.uint64(32))

    def by_sentence(of_words: NDArray[Any]) -> NDArray[np.uint64]:
        totals = np.concatenate([np.zeros(1, np.uint64), of_words.cumsum(dtype=np.uint64)])
        return totals[last_words] - totals[last_words - counts]

    tells = (counts >= _MIN_FRAME_WORDS) | (by_sentence(ends - starts) >= _MIN_FRAME_LETTERS)
    has_case = by_sentence(classes[starts] == _LOWER_CASE) > 0
    return {"frame": by_sentence(_mixed(words)) * tells, "is_short_frame": (counts < _SHORT_FRAME_WORDS) & has_case}


def _minhash(texts: Sequence[str]) -> Keys:
    """One hash function serves: its values fall into bins, and each bin keeps its smallest."""
    points, lengths = code_points([text.lower() + " " * _SHINGLE for text in texts])
    *_, hashes = rolling_hashes(points, _SHINGLE)
    shingles = (hashes >> np.uint64(32)).astype(np.uint32)
    for back in range(1, _SHINGLE + 1):  # These run into the next sentence, or are only padding.
        shingles[lengths.cumsum() - back] = _EMPTY
    bins = np.repeat(np.arange(len(texts)) * _BINS, lengths) + (shingles >> 8) % _BINS
    smallest = np.full((len(texts), _BINS), _EMPTY, np.uint32)
    np.minimum.at(smallest.reshape(-1), bins, shingles)
    halves = _filled(np.minimum(smallest[:, : 2 * BANDS], smallest[:, -2 * BANDS :]))
    bands = halves[:, :BANDS] * _ODD + halves[:, BANDS:]
    bits = (smallest >> (np.arange(_BINS, dtype=np.uint32) % 8)) & 1
    sketches = np.packbits(bits.astype(bool), axis=1).view(np.uint64)[:, 0]
    keys: Keys = {"sketch": sketches, "length": (lengths - _SHINGLE).astype(np.int32)}
    return keys | {f"band_{number}": bands[:, number] for number in range(BANDS)}


def _filled(smallest: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """A short sentence leaves bins empty. Each takes the value of an earlier one."""
    places = np.where(smallest == _EMPTY, -1, np.arange(smallest.shape[1], dtype=np.int8))
    places = np.maximum.accumulate(places, axis=1)
    return np.take_along_axis(smallest, np.where(places < 0, places[:, -1:], places), axis=1)
