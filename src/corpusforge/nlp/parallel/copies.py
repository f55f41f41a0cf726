"""Sentences that stand on both sides, left untranslated."""

from collections import Counter
from collections.abc import Sequence
from math import log

import numpy as np
from rapidfuzz.distance import Indel

from corpusforge.nlp.parallel.arrays import Floats, Truths
from corpusforge.nlp.parallel.neighbours import Pairs
from corpusforge.nlp.parallel.side import Side
from corpusforge.nlp.parallel.words import wording_of

_COPY, _TRANSLATION = 0.85, 0.5
"""Shares of words that two sentences have in common. With the first, they are a copy that was touched up later,
unless the two varieties are so close that their usual pair has more than the second."""


def distinct_places(sources: Sequence[str], targets: Sequence[str]) -> tuple[list[int], list[int]]:
    """The first place of each sentence that has a letter. One that both sides have stays where its words are usual."""
    places: list[dict[str, int]] = [{}, {}]
    for own, texts in zip(places, (sources, targets), strict=True):
        for place, text in enumerate(texts):
            if any(map(str.isalpha, text)):
                own.setdefault(wording_of(text), place)
    if copies := places[0].keys() & places[1].keys():
        counts = [Counter(word for wording in own.keys() - copies for word in wording.split()) for own in places]
        scale = (counts[1].total() + 1) / (counts[0].total() + 1)
        unseen = max(scale, 1) / 2
        for wording in copies:
            odds = sum(log((counts[0][word] * scale + unseen) / (counts[1][word] + unseen)) for word in wording.split())
            del places[odds > 0][wording]
    return list(places[0].values()), list(places[1].values())


def are_near_copies(sides: tuple[Side, Side], pairs: Pairs, chances: Floats) -> Truths:
    likely = np.flatnonzero(chances > 0.1)
    shared = np.zeros(len(chances))
    for number in likely:
        source, target = (wording_of(sides[way].texts[pairs[way][number]]).split() for way in (0, 1))
        shared[number] = Indel.normalized_similarity(source, target)
    others = shared[likely][shared[likely] < _COPY]
    are_close = len(others) > 0 and np.median(others) > _TRANSLATION
    return (shared >= _COPY) & (not are_close)
