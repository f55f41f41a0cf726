"""Learn from sure pairs which stems translate each other, and how far translation moves a word."""

from dataclasses import dataclass

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, Integers, Sparse, cells, ranks_within, spread, sums, table
from corpusforge.nlp.parallel.links import Hits, Links
from corpusforge.nlp.parallel.neighbours import Pairs
from corpusforge.nlp.parallel.side import Side

_UNKNOWN = 2.0
"""A stem counts as seen so many more times, with translations that no pair has shown yet."""
_UNTRANSLATED = 0.3
"""The share of words that translate nothing."""
_STEPS = 4
"""Of expectation maximisation. Lookalikes give it a start, so few are needed."""
MOST_TOKEN_PAIRS = 4_000_000
"""That is about ten thousand pairs of sentences, and 400 MB."""
_LEAST_STRENGTH, _MOST_LINKS = 0.02, 8
"""Weaker links, and more for one stem, cost time and change nothing."""
_MOVES = np.array([0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.45, 0.65, 1])
"""How far a word may move, as a share of its sentence."""
_MOVES_BY_LUCK = np.diff(1 - (1 - _MOVES) ** 2, prepend=0)
_FIRST_ORDER = np.array([2.2, 2, 1.7, 1.4, 1.1, 0.8, 0.6, 0.45, 0.4])
"""For each of those, how much more often than by luck a true link moves so far, until sure pairs say."""
_FIRST_ORDER_LINKS = 100
"""What that guess is worth."""


def moves(sides: tuple[Side, Side], tokens: Pairs) -> Integers:
    return np.searchsorted(_MOVES, np.abs(sides[0].positions[tokens[0]] - sides[1].positions[tokens[1]]))


@dataclass
class Lexicon:
    links: Links
    counts: Floats
    """For each link, how often the sure pairs have it."""
    trials: tuple[Floats, Floats]
    """For each stem of each side, how often they have it."""
    taught: tuple[Sparse, Sparse]
    """For each token of a side and each stem of the other, what that token added to `counts`."""
    teachers: tuple[Floats, Floats]
    """Each sentence's weight among the sure pairs."""
    order: Floats

    def chances_at(self, sides: tuple[Side, Side], hits: Hits) -> tuple[Floats, Floats]:
        """Without what these very sentences taught. A wrong pair would otherwise prove itself in the next round."""
        stems = [self.links.ends[way][hits.links] for way in (0, 1)]
        own = np.maximum(*(cells(self.taught[way], hits.tokens[way], stems[1 - way]) for way in (0, 1)))
        counts = np.maximum(self.counts[hits.links] - own, 0)
        forwards, backwards = (
            counts / (self.trials[way][stems[way]] - self.teachers[way][side.sentence_of[hits.tokens[way]]] + _UNKNOWN)
            for way, side in enumerate(sides)
        )
        return forwards, backwards


def learn_lexicon(sides: tuple[Side, Side], sure: Pairs, weights: Floats, lookalikes: Links) -> Lexicon:
    """The surest pairs come first."""
    sizes = sides[0].lengths[sure[0]] * sides[1].lengths[sure[1]]
    fits = sizes <= MOST_TOKEN_PAIRS // 100
    fits &= (sizes * fits).cumsum() <= MOST_TOKEN_PAIRS
    sure, weights = (sure[0][fits], sure[1][fits]), weights[fits]
    grid = Grid(sides, sure, weights, lookalikes)
    shares = grid.settled_shares()

    counts = sums(grid.links, shares, len(grid.ends[0]))
    trials = [grid.trials[way][grid.ends[way]] + _UNKNOWN for way in (0, 1)]
    strengths = counts / np.sqrt(trials[0] * trials[1])
    kept = np.flatnonzero(strengths >= _LEAST_STRENGTH)
    kept = kept[ranks_within(grid.ends[0][kept], strengths[kept]) < _MOST_LINKS]
    is_kept = np.zeros(len(counts), bool)
    is_kept[kept] = True
    used = np.flatnonzero(is_kept[grid.links])
    by_pair = np.unique(grid.pairs[used] * len(counts) + grid.links[used], return_inverse=True)[1]
    taught = [
        table(
            sums(by_pair, shares[used], 0)[by_pair],
            grid.tokens[way][used],
            grid.ends[1 - way][grid.links[used]],
            (len(side.positions), len(sides[1 - way].stems.names)),
        )
        for way, side in enumerate(sides)
    ]
    chances = counts[kept] / trials[0][kept], counts[kept] / trials[1][kept]
    links = Links((sides[0].stems, sides[1].stems), (grid.ends[0][kept], grid.ends[1][kept]), chances)
    teachers = sums(sure[0], weights, sides[0].size), sums(sure[1], weights, sides[1].size)
    return Lexicon(links, counts[kept], grid.trials, (taught[0], taught[1]), teachers, grid.order())


class Grid:
    """Every token of each sure pair beside every token of its other sentence."""

    def __init__(self, sides: tuple[Side, Side], sure: Pairs, weights: Floats, lookalikes: Links) -> None:
        source, target = self.sides = sides
        widths = target.lengths[sure[1]]
        owners, rows = spread(source.starts[sure[0]], source.lengths[sure[0]])
        row_of, columns = spread(target.starts[sure[1]][owners], widths[owners])
        self.pairs, self.tokens = owners[row_of], (rows[row_of], columns)
        self.weights, self.moves = weights[self.pairs], moves(sides, self.tokens)
        self.stems = source.stems.of_token[self.tokens[0]], target.stems.of_token[columns]
        keys, self.links = np.unique(self.stems[0] * len(target.stems.names) + self.stems[1], return_inverse=True)
        self.ends = np.divmod(keys, len(target.stems.names))
        forwards, backwards = (
            sums(side.stems.of_token, sums(own, weights, side.size)[side.sentence_of], len(side.stems.names))
            for side, own in zip(sides, sure, strict=True)
        )
        self.trials = forwards, backwards

        hits, sizes = lookalikes.hits(source, sure), source.lengths[sure[0]] * widths
        row, column = (hits.tokens[way] - sides[way].starts[sure[way]][hits.pairs] for way in (0, 1))
        places = (sizes.cumsum() - sizes)[hits.pairs] + row * widths[hits.pairs] + column
        self.alike = [sums(places, chances[hits.links], len(self.pairs)) for chances in lookalikes.chances]

    def settled_shares(self) -> Floats:
        shares: Floats = np.zeros(len(self.links))
        for _ in range(_STEPS):
            shares = self._shares(shares)
        return shares

    def _shares(self, before: Floats) -> Floats:
        """How likely each two tokens translate each other, as the other pairs have it, and as both ways agree."""
        counts = sums(self.links, before, len(self.ends[0]))[self.links] - before
        agreed = self.weights**2
        for way, alike in enumerate(self.alike):
            other, tokens = self.sides[1 - way], self.tokens[1 - way]
            usual = other.stems.shares[self.stems[1 - way]]
            chances = (counts + _UNKNOWN * usual) / (self.trials[way][self.stems[way]] - self.weights + _UNKNOWN)
            chances = (chances + alike) * _FIRST_ORDER[self.moves]
            untranslated = _UNTRANSLATED * usual * other.lengths[other.sentence_of[tokens]]
            agreed *= chances / (sums(tokens, chances, 0)[tokens] + untranslated)
        return np.sqrt(agreed)

    def order(self) -> Floats:
        """From the lookalikes that are too rare to meet by luck."""
        usual = self.sides[1].stems.shares[self.stems[1]] * self.sides[1].lengths.mean()
        true_links = self.weights * self.alike[0] * (usual < 0.01)
        seen = sums(self.moves, true_links, len(_MOVES)) + _FIRST_ORDER_LINKS * _FIRST_ORDER * _MOVES_BY_LUCK
        return seen / seen.sum() / _MOVES_BY_LUCK
