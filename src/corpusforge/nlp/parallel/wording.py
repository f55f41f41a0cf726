"""What two sentences' words say: the translations that they have, and those that they lack."""

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, slices_of, spread, sums
from corpusforge.nlp.parallel.lexicon import Lexicon, moves
from corpusforge.nlp.parallel.links import Links
from corpusforge.nlp.parallel.neighbours import Pairs
from corpusforge.nlp.parallel.side import Side

_TOKENS_AT_ONCE = 200_000
"""Their arrays still fit the processor's cache."""
_SUREST = 0.95
"""Even a number is sometimes left out, or written in words."""


def word_signs(sides: tuple[Side, Side], pairs: Pairs, lookalikes: Links, lexicon: Lexicon) -> dict[str, Floats]:
    costs = [_costs_of_missing(side, way, lookalikes, lexicon) for way, side in enumerate(sides)]
    parts = [
        _signs(sides, (pairs[0][part], pairs[1][part]), lookalikes, lexicon, costs)
        for part in slices_of(sides[0].lengths[pairs[0]] + sides[1].lengths[pairs[1]], _TOKENS_AT_ONCE)
    ]
    return {name: np.concatenate([part[name] for part in parts]).astype(np.float32) for name in parts[0]}


def _costs_of_missing(side: Side, way: int, lookalikes: Links, lexicon: Lexicon) -> tuple[Floats, Floats]:
    """For each token, how odd it is if no lookalike of it is in the translation, and if no translation is."""
    alike = sums(lookalikes.ends[way], lookalikes.chances[way], len(side.words.names))
    repeated = np.maximum(lexicon.counts - 1, 0) / lexicon.counts
    known = sums(lexicon.links.ends[way], lexicon.links.chances[way] * repeated, len(side.stems.names))
    return (
        -np.log1p(-np.minimum(alike, _SUREST))[side.words.of_token],
        -np.log1p(-np.minimum(known, _SUREST))[side.stems.of_token],
    )


def _signs(
    sides: tuple[Side, Side], pairs: Pairs, lookalikes: Links, lexicon: Lexicon, costs: list[tuple[Floats, Floats]]
) -> dict[str, Floats]:
    size = len(pairs[0])
    alike, known = lookalikes.hits(sides[0], pairs), lexicon.links.hits(sides[0], pairs)
    known_chances = lexicon.chances_at(sides, known)
    orders = [lexicon.order[moves(sides, hits.tokens)] for hits in (alike, known)]
    both_ways = []
    for way, side in enumerate(sides):
        lengths = side.lengths[pairs[way]]
        owners, tokens = spread(side.starts[pairs[way]], lengths)
        shift = lengths.cumsum() - lengths - side.starts[pairs[way]]
        by_spelling, by_lexicon = (
            sums(shift[hits.pairs] + hits.tokens[way], chances * order, len(tokens))
            / (vocabulary.shares[vocabulary.of_token[tokens]] * lengths[owners] + 1 / side.size)
            for hits, chances, order, vocabulary in (
                (alike, lookalikes.chances[1 - way][alike.links], orders[0], side.words),
                (known, known_chances[1 - way], orders[1], side.stems),
            )
        )
        gains = np.log1p(by_spelling + by_lexicon)
        is_missing = np.exp(-gains)
        follows = np.concatenate([[False], owners[1:] == owners[:-1]])
        of_tokens = {
            "found": gains,
            "found_alike": np.log1p(by_spelling),
            "found_in_runs": np.minimum(gains, np.roll(gains, 1)) * follows,
            "words_found": 1 - np.exp(-gains / 2),
            "alike_missing": costs[way][0][tokens] * is_missing,
            "known_missing": costs[way][1][tokens] * is_missing,
            "numbers_missing": side.is_number[tokens] * is_missing,
        }
        both_ways.append({name: sums(owners, values, size) for name, values in of_tokens.items()} | {"words": lengths})
    signs = {name: (both_ways[0][name] + both_ways[1][name]) / 2 for name in both_ways[0]}
    return signs | {"lesser_share": np.minimum(*(one["words_found"] / one["words"] for one in both_ways))}
