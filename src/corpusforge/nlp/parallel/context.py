"""What the places of two sentences say: their articles, and the pairs before and after them."""

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, cells, table
from corpusforge.nlp.parallel.neighbours import Pairs, some_of
from corpusforge.nlp.parallel.side import NO_ARTICLE, Side

_NEXT = [(1, 1)]
_NEAR = [(1, 2), (2, 1), (2, 2)]
"""Steps on the two sides. A translation keeps the order of the sentences, but may join or drop some."""


def _moved(sides: tuple[Side, Side], pairs: Pairs, steps: list[tuple[int, int]]) -> tuple[Pairs, np.ndarray]:
    """The pairs that lie so many sentences before or after, with the number of the pair that each is near."""
    moves = np.concatenate([steps, np.negative(steps)])
    moved = [(pairs[way][:, None] + moves[:, way]).ravel() for way in (0, 1)]
    inside = np.flatnonzero(np.all([(own >= 0) & (own < side.size) for own, side in zip(moved, sides, strict=True)], 0))
    return some_of((moved[0], moved[1]), inside), inside // len(moves)


def next_to(sides: tuple[Side, Side], sure: Pairs) -> Pairs:
    return _moved(sides, sure, _NEXT)[0]


def context_signs(sides: tuple[Side, Side], pairs: Pairs, sure: Pairs, sureness: Floats) -> dict[str, Floats]:
    """All are zero for shuffled files."""
    signs = {}
    for name, steps in ("next_to_pair", _NEXT), ("near_pair", _NEAR):
        places, owners = _moved(sides, sure, steps)
        signs[name] = cells(table(sureness[owners], *places, (sides[0].size, sides[1].size)), *pairs)
    source, target = (side.articles[own] for side, own in zip(sides, pairs, strict=True))
    is_same = (source == target) & (source != NO_ARTICLE)
    narrowing = sum(side.narrowing[own] for side, own in zip(sides, pairs, strict=True)) / 2
    return signs | {"same_article": is_same * narrowing, "other_article": (source != target).astype(np.float32)}
