"""Find the sentences of two lists that translate each other."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusforge.nlp.parallel.copies import distinct_places
from corpusforge.nlp.parallel.meanings import Encode, Meanings
from corpusforge.nlp.parallel.rounds import Miner
from corpusforge.nlp.parallel.side import NO_ARTICLE, Side
from corpusforge.support.progress import track


class Found(NamedTuple):
    source: int
    """A place in the list, from 0."""
    target: int
    chance: float


def sides_of(
    texts: tuple[Sequence[str], Sequence[str]], articles: Sequence[Sequence[int]] | None, places: Sequence[list[int]]
) -> tuple[Side, Side]:
    source, target = (
        Side(
            [texts[way][place] for place in own],
            np.array(articles[way])[own] if articles else np.full(len(own), NO_ARTICLE),
        )
        for way, own in enumerate(places)
    )
    return source, target


def mine(
    sources: Sequence[str],
    targets: Sequence[str],
    articles: Sequence[Sequence[int]] | None = None,
    encode: Encode | None = None,
) -> list[Found]:
    """In the order of the sources. `articles` has, for each sentence of each side, the number of its pair of them."""
    places = distinct_places(sources, targets)
    if not all(places):
        return []
    miner = Miner(sides_of((sources, targets), articles, places))
    last = deque(track(miner.rounds(), "Mining"), maxlen=1)
    if encode:
        nothing = np.zeros(0, np.intp), np.zeros(0, np.intp)
        known = (last[0].pairs, last[0].chances, last[0].believed) if last else (nothing, np.zeros(0), nothing)
        last = deque(track(miner.rounds(Meanings(miner.sides, encode, *known)), "Mining again"), maxlen=1)
    return sorted(
        Found(places[0][source], places[1][target], float(chance))
        for found in last
        for source, target, chance in zip(*found.believed, found.best_chances, strict=False)
    )
