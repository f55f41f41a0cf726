"""What two sentences' lengths and punctuation say, whatever their words."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from corpusforge.nlp.parallel.arrays import Floats, Integers, sums
from corpusforge.nlp.parallel.neighbours import Pairs
from corpusforge.nlp.parallel.side import Side

_FIRST_SPREAD = 0.25
"""Of the logarithm of the ratio of two lengths, for sentences of the usual length. Translations have less."""
_TRUE_SPREAD = 0.12
"""What translations have. If the sure pairs have much more, they are only sentences on the same subjects."""
_FIRST_PAIRS = 20
"""What a first guess is worth, beside the sure pairs."""
_TAILS = 4
"""Degrees of freedom. Some translations leave out half a sentence, which a Gaussian would rule out."""
_RANDOM_PAIRS = 20_000
"""Enough to know how often each shape comes by luck."""
_MOST = 6
"""Larger counts of marks or of capitals are taken as one."""


def shape_signs(sides: tuple[Side, Side], pairs: Pairs, sure: Pairs, weights: Floats) -> dict[str, Floats]:
    """Each is the logarithm of how much more often the sure pairs look so than any two sentences."""
    random = np.random.default_rng(0)
    anyhow = random.integers(sides[0].size, size=_RANDOM_PAIRS), random.integers(sides[1].size, size=_RANDOM_PAIRS)
    signs = _length_signs(sides, pairs, sure, weights)
    for name, shapes_of in {"marks": _marks, "ending": _endings, "capitals": _capitals}.items():
        by_luck = sums(shapes_of(sides, anyhow), np.ones(_RANDOM_PAIRS), (_MOST + 1) ** 2) + 1
        by_luck /= by_luck.sum()
        seen = sums(shapes_of(sides, sure), weights, len(by_luck)) + _FIRST_PAIRS * by_luck
        signs[name] = np.log(seen / seen.sum() / by_luck)[shapes_of(sides, pairs)]
    return signs


def _length_signs(sides: tuple[Side, Side], pairs: Pairs, sure: Pairs, weights: Floats) -> dict[str, Floats]:
    lengths = [np.log(side.characters) for side in sides]
    middles = [np.median(own) for own in lengths]
    widths = [max(own.std(), _FIRST_SPREAD) for own in lengths]

    def ratios_and_scales(some: Pairs) -> tuple[Floats, Floats]:
        """Short sentences vary more."""
        source, target = (lengths[way][some[way]] - middles[way] for way in (0, 1))
        return target - source, np.exp(-(source + target) / 6)

    ratios, scales = ratios_and_scales(sure)
    usual, spread = 0.0, _FIRST_SPREAD
    for _ in range(_TAILS):
        trust = weights * (_TAILS + 1) / (_TAILS + ((ratios - usual) / (spread * scales)) ** 2)
        usual = trust @ ratios / (trust.sum() + 1)
        squares = trust @ ((ratios - usual) / scales) ** 2 + _FIRST_PAIRS * _FIRST_SPREAD**2 / 4
        spread = np.sqrt(squares / (weights.sum() + _FIRST_PAIRS / 4))
    ratios, scales = ratios_and_scales(pairs)
    by_luck = [_density(lengths[way][pairs[way]] - middles[way], widths[way]) for way in (0, 1)]
    luck = (by_luck[0] + by_luck[1]) / 2
    return {
        "length": _density(ratios - usual, spread * scales) - luck,
        "strict_length": _density(ratios - usual, _TRUE_SPREAD * scales) - luck,
        "looseness": np.full(len(ratios), np.log(spread / _TRUE_SPREAD)),
    }


def _density(values: Floats, scale: Floats | float) -> Floats:
    """The logarithm of Student's, less a constant."""
    return -(_TAILS + 1) / 2 * np.log1p((values / scale) ** 2 / _TAILS) - np.log(scale)


def _both(first: np.ndarray, second: np.ndarray) -> Integers:
    return (np.minimum(first, _MOST) * (_MOST + 1) + np.minimum(second, _MOST)).astype(np.intp)


def _marks(sides: tuple[Side, Side], pairs: Pairs) -> Integers:
    """How many marks the two have in the same order, and how many are left over."""
    common = cpdist(sides[0].outlines[pairs[0]], sides[1].outlines[pairs[1]], scorer=Indel.similarity)
    total = sum(np.fromiter(map(len, side.outlines), np.intp)[own] for side, own in zip(sides, pairs, strict=True))
    return _both(common // 2, total - common)


def _endings(sides: tuple[Side, Side], pairs: Pairs) -> Integers:
    first, second = (np.array(['.?!:"'.find(mark or " ") + 1 for mark in side.endings]) for side in sides)
    return _both(first[pairs[0]], second[pairs[1]])


def _capitals(sides: tuple[Side, Side], pairs: Pairs) -> Integers:
    return _both(sides[0].capitals[pairs[0]], sides[1].capitals[pairs[1]])
