"""Mined pairs often have both sides in the source's variety. They would teach that its words stay."""

from collections import Counter
from collections.abc import Sequence
from math import log

_LEAST_WORDS = 4
"""A word or a short phrase may well be the same in both varieties."""
_SMOOTHING = 5
"""Added to each word's count on both sides, so that a rare one says little."""


def are_untranslated(pairs: Sequence[tuple[list[str], list[str]]]) -> list[bool]:
    """For each pair, whether its target's words are more usual among the sources than among the targets."""
    sources, targets = (Counter(word for pair in pairs for word in pair[side]) for side in (0, 1))
    scale = targets.total() / sources.total()
    odds = {word: log((count + _SMOOTHING) / (sources[word] * scale + _SMOOTHING)) for word, count in targets.items()}
    return [len(target) >= _LEAST_WORDS and sum(map(odds.__getitem__, target)) < 0 for _, target in pairs]
