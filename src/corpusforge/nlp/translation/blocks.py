"""Cut a text and its translation into pieces that translate each other, keeping their order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Indel

type Pair = tuple[str, str]
"""Two runs of symbols."""
_MOST_CELLS = 1600
"""A stretch of forty symbols a side without one in common is a sign of a wrong pair, and slow to align."""
_LEAST_AFFINITY = 0.12
"""Two symbols with less are not linked."""
_ONCE = 0.75
"""Taken from each count, since any two symbols may meet once."""


def _stretches(source: str, target: str) -> Iterator[Pair]:
    """Each symbol that both have, and what lies between those."""
    own = other = 0
    for block in Indel.editops(source, target).as_matching_blocks():
        if own < block.a or other < block.b:
            yield source[own : block.a], target[other : block.b]
        own, other = block.a + block.size, block.b + block.size
        yield from ((symbol, symbol) for symbol in source[block.a : own])


def _association(stretches: Counter[Pair]) -> Callable[[str, str], float]:
    """Dice's coefficient. In a long stretch, each two symbols count less."""
    together, sources, targets = defaultdict[str, float](float), Counter[str](), Counter[str]()
    for (source, target), count in stretches.items():
        sources.update(source * count)
        targets.update(target * count)
        if source and target and len(source) * len(target) <= _MOST_CELLS:
            weight = count / max(len(source), len(target)) ** 0.5
            for own in source:
                for other in target:
                    together[own + other] += weight
    return lambda own, other: 2 * max(together.get(own + other, 0) - _ONCE, 0) / (sources[own] + targets[other])


def _linked(source: str, target: str, affinity: Callable[[str, str], float]) -> list[Pair]:
    """The links in order that have most affinity, and what lies between them."""
    best = [[0.0] * (len(target) + 1)]
    for own in source:
        above, row = best[-1], [0.0]
        for place, other in enumerate(target):
            row.append(max(row[-1], above[place + 1], above[place] + affinity(own, other)))
        best.append(row)
    blocks, own_end, other_end = [], len(source), len(target)
    row_number, column = own_end, other_end
    while row_number and column:
        if best[row_number][column] == best[row_number - 1][column]:
            row_number -= 1
        elif best[row_number][column] == best[row_number][column - 1]:
            column -= 1
        else:
            blocks += [
                (source[row_number:own_end], target[column:other_end]),
                (source[row_number - 1], target[column - 1]),
            ]
            own_end, other_end = row_number, column = row_number - 1, column - 1
    blocks.append((source[:own_end], target[:other_end]))
    return [block for block in reversed(blocks) if any(block)]


def blocks_of(pairs: Sequence[Pair], likeness: Callable[[str, str], float]) -> Iterator[list[Pair]]:
    """For each pair. `likeness` says from 0 to 1 how alike two symbols look."""
    association = _association(Counter(stretch for pair in pairs for stretch in _stretches(*pair)))

    @cache
    def affinity(own: str, other: str) -> float:
        return association(own, other) ** 0.5 + likeness(own, other) - _LEAST_AFFINITY**0.5

    for pair in pairs:
        blocks: list[Pair] = []
        for source, target in _stretches(*pair):
            is_open = 1 < len(source) * len(target) <= _MOST_CELLS
            blocks += _linked(source, target, affinity) if is_open else [(source, target)]
        yield blocks
