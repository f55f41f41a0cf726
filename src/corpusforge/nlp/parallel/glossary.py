"""The words that translate each other in some pairs of sentences, for people to read."""

from collections.abc import Sequence

import numpy as np

from corpusforge.model.records import Row
from corpusforge.nlp.parallel.arrays import slices_of, table
from corpusforge.nlp.parallel.lexicon import MOST_TOKEN_PAIRS, Grid
from corpusforge.nlp.parallel.lookalikes import Lookalikes
from corpusforge.nlp.parallel.neighbours import some_of
from corpusforge.nlp.parallel.side import NO_ARTICLE, Side
from corpusforge.nlp.parallel.words import is_word

_LIKELY = 0.5
"""The chance from which two tokens of a pair count as translations."""
_LEAST_SCORE = 0.1
"""Below it are slips of the alignment between common words."""


def glossary(sources: Sequence[str], targets: Sequence[str]) -> list[Row]:
    """`count` is in how many pairs the two are linked, and `score` is Dice's: 1 if neither comes without the other."""
    if not sources:
        return []
    source, target = sides = (
        Side(sources, np.full(len(sources), NO_ARTICLE)),
        Side(targets, np.full(len(targets), NO_ARTICLE)),
    )
    pairs, ones = (np.arange(len(sources)),) * 2, np.ones(len(sources))
    lookalikes, shape = Lookalikes(sides).links(pairs, ones), (len(source.words.names), len(target.words.names))
    counts = table(ones[:0], pairs[0][:0], pairs[0][:0], shape)
    for part in slices_of(source.lengths * target.lengths, MOST_TOKEN_PAIRS):
        grid = Grid(sides, some_of(pairs, part), ones[part], lookalikes)
        own, other = some_of(grid.tokens, grid.settled_shares() > _LIKELY)
        counts += table(np.ones(len(own)), source.words.of_token[own], target.words.of_token[other], shape)
    found = counts.tocoo()
    scores = 2 * found.data / (source.words.counts[found.row] + target.words.counts[found.col])
    rows = [
        {"source": source.words.names[own], "target": target.words.names[other], "count": int(count), "score": score}
        for own, other, count, score in zip(found.row, found.col, found.data, scores.round(3).tolist(), strict=True)
        if score >= _LEAST_SCORE and is_word(source.words.names[own]) and is_word(target.words.names[other])
    ]
    return sorted(rows, key=lambda row: (-row["count"], -row["score"], row["source"], row["target"]))
