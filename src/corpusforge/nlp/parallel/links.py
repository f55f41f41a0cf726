"""Pairs of words that may translate each other, and where sentences have them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, Integers, Sparse, cells, spread, table
from corpusforge.nlp.parallel.neighbours import Pairs
from corpusforge.nlp.parallel.side import Side, Vocabulary


class Hits(NamedTuple):
    """Each place where a pair of sentences has both words of a link."""

    pairs: Integers
    links: Integers
    tokens: Pairs


@dataclass
class Links:
    vocabularies: tuple[Vocabulary, Vocabulary]
    ends: Pairs
    """In the order of the source's words."""
    chances: tuple[Floats, Floats]
    """That the translation of a sentence with the source's word has the target's; and the other way round."""

    def hits(self, source: Side, pairs: Pairs) -> Hits:
        own, other = self.vocabularies
        counts = np.bincount(self.ends[0], minlength=len(own.names))
        owners, tokens = spread(source.starts[pairs[0]], source.lengths[pairs[0]])
        words = own.of_token[tokens]
        tries, links = spread((counts.cumsum() - counts)[words], counts[words])
        found = cells(other.places, pairs[1][owners][tries], self.ends[1][links])
        hit = np.flatnonzero(found)
        return Hits(owners[tries[hit]], links[hit], (tokens[tries[hit]], found[hit].astype(np.intp) - 1))

    def expected(self, way: int, side: Side, sentences: slice) -> Sparse:
        """For some sentences of one side, how telling each word of the other would be in its translation."""
        own, other = self.vocabularies[way], self.vocabularies[1 - way]
        chances = table(self.chances[way], self.ends[way], self.ends[1 - way], (len(own.names), len(other.names)))
        found = own.has[sentences] @ chances.astype(np.float32)
        found.data = np.log1p(found.data / (other.shares * side.lengths.mean()).astype(np.float32)[found.indices])
        return found
