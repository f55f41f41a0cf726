"""Find pairs, learn from the surest, and look again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats
from corpusforge.nlp.parallel.candidates import Candidates
from corpusforge.nlp.parallel.context import context_signs, next_to
from corpusforge.nlp.parallel.copies import are_near_copies
from corpusforge.nlp.parallel.evidence import Signs, derived_signs, rival_signs, weighed
from corpusforge.nlp.parallel.lexicon import learn_lexicon
from corpusforge.nlp.parallel.lookalikes import Lookalikes
from corpusforge.nlp.parallel.matching import chances_of, how_many_to_believe, one_to_one
from corpusforge.nlp.parallel.meanings import Meanings
from corpusforge.nlp.parallel.neighbours import Pairs, some_of, united
from corpusforge.nlp.parallel.shapes import shape_signs
from corpusforge.nlp.parallel.side import Side
from corpusforge.nlp.parallel.wording import word_signs

_LEAST_ROUNDS, _MOST_ROUNDS, _LEAST_GROWTH = 3, 8, 1.03
"""Close languages need few rounds, and distant ones most. They end when the pairs grow by less."""
_TEACHING_CHANCE, _TEACHING_SHARE, _LEAST_WEIGHT = 0.35, 0.05, 0.3
"""Pairs with such a chance teach. Between distant languages few have it at first, so the best of that share of the
sentences teach in any case, with at least that weight. Wrong pairs teach little, since they agree on nothing."""


@dataclass
class Round:
    pairs: Pairs
    """All candidates."""
    signs: Signs
    chances: Floats
    best: Pairs
    """One to one, the surest first, without copies."""
    best_chances: Floats

    @property
    def believed(self) -> Pairs:
        """The first of the best."""
        return some_of(self.best, slice(how_many_to_believe(self.best_chances)))


def strength_signs(pairs: Pairs, signs: Signs) -> Signs:
    """The steps of weighing before the last. Each is a sign for the next."""
    signs = signs | {"strength": weighed(signs, "alone")}
    if "meaning" in signs:
        signs["strength"] = weighed(signs | {"wording": signs["strength"]}, "with_encoder")
    return signs | rival_signs(pairs, signs["strength"])


class Miner:
    def __init__(self, sides: tuple[Side, Side]) -> None:
        self.sides = sides
        self._lookalikes, self._candidates = Lookalikes(sides), Candidates(sides)
        self._sure: Pairs = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self._sureness: Floats = np.zeros(0)

    def rounds(self, meanings: Meanings | None = None) -> Iterator[Round]:
        """Each goes on from the last, in a later call too. There is none if the sides have nothing in common."""
        expected = 0.0
        for number in range(1, _MOST_ROUNDS + 1):
            if not (found := self._round(meanings)):
                return
            before, expected = expected, float(found.best_chances.sum())
            yield found
            if number >= _LEAST_ROUNDS and expected < _LEAST_GROWTH * before:
                return

    def _round(self, meanings: Meanings | None) -> Round | None:
        sides, sure, sureness = self.sides, self._sure, self._sureness
        weights = np.maximum(sureness, _LEAST_WEIGHT)
        lookalikes = self._lookalikes.links(sure, weights)
        lexicon = learn_lexicon(sides, sure, weights, lookalikes)
        found = [*self._candidates.under([lookalikes, lexicon.links]), *([meanings.nearest] if meanings else [])]
        pairs = united(sides[1].size, sure, next_to(sides, sure), *found)
        if not len(pairs[0]):
            return None
        signs = word_signs(sides, pairs, lookalikes, lexicon) | shape_signs(sides, pairs, sure, weights)
        signs |= context_signs(sides, pairs, sure, sureness) | derived_signs(pairs, signs)
        if meanings:
            signs["meaning"] = meanings.sign(pairs)
        signs = strength_signs(pairs, signs)
        log_ratios = weighed(signs, "among_rivals_with_encoder" if meanings else "among_rivals")
        chances = chances_of(pairs, log_ratios, (sides[0].size, sides[1].size))
        best = one_to_one(pairs, chances)
        best = best[~are_near_copies(sides, some_of(pairs, best), chances[best])]
        least = int(_TEACHING_SHARE * min(side.size for side in sides))
        teaching = best[: max((chances[best] > _TEACHING_CHANCE).sum(), least)]
        self._sure, self._sureness = some_of(pairs, teaching), chances[teaching]
        return Round(pairs, signs, chances, some_of(pairs, best), chances[best])
