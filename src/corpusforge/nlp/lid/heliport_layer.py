"""heliport as a layer, and HeLI's recipe for teaching it one more language."""

from functools import lru_cache
from struct import Struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.model.languages import identifier_languages
from corpusforge.nlp.lid.batch import Batch, Scores
from corpusforge.nlp.lid.identifiers import Column, renamed_in
from corpusforge.nlp.text.ngrams import code_points, rolling_hashes

type Floats = NDArray[np.float64]
type Places = NDArray[np.intp]
_NGRAM = 4
"""Long enough to tell neighbours apart, and short enough that an unknown word has known ones."""


class _Ngrams(NamedTuple):
    hashes: NDArray[np.uint64]
    first_seen: Places
    counts: csr_array
    """A row for each word of a batch's vocabulary, and a column for each hash."""


def _ngrams_in(batch: Batch) -> _Ngrams:
    # A word of one letter is padded, so that it has an n-gram too.
    points, lengths = code_points([f"_{word}_".ljust(_NGRAM) for word in batch.counted[0]])
    left = np.repeat(lengths.cumsum(), lengths) - np.arange(len(points))
    *_, every = rolling_hashes(points, _NGRAM)
    hashes, first_seen, columns = np.unique(every[left >= _NGRAM], return_index=True, return_inverse=True)
    starts = np.concatenate([[0], (lengths - _NGRAM + 1).cumsum()])
    return _Ngrams(hashes, first_seen, csr_array((np.ones(len(columns)), columns, starts), (len(lengths), len(hashes))))


class Heliport:
    name = "heliport"
    _RANKS = 12
    """Asking for every language would take longer than identifying. The rest count as a little worse than the last."""
    _MORE_RANKS = 36
    """heliport merges dialects, such as ten of Finnish, after it has cut its list, which may leave that short."""
    _UNRANKED_COST, _UNKNOWN_COST = 0.2, 7.0
    """A cost is minus the decimal logarithm of a word's frequency. Seven is heliport's own for an unseen word."""
    _SCALE = 1.5
    """Brings a mean cost, times the root of the number of words, to about the scale of log probabilities."""
    _KEPT = 10_000
    """As many words and n-grams as heliport has for each of its own languages."""
    _COST_OF_BACKING_OFF = 1.3
    """An unknown word costs what its n-grams do, and so much more: about what heliport's own then do."""
    _COST_OF_OTHERS_WORDS = 0.3
    """HeLI gives the full cost to words that only other languages know, which cannot be seen from here."""
    _CACHED_WORDS = 200_000
    """The vocabulary of a few million words of text."""
    _LONGEST_WORD = 20
    """Longer texts seldom come again."""

    def __init__(self) -> None:
        import heliport

        self._model = heliport.Identifier()
        # Longer codes are of the dialects that it merges, and it never gives them.
        languages = identifier_languages(code for code in self._model.get_confidence_all() if len(code) == 3)
        self.labels, self.renamed = sorted(set(languages.values())), renamed_in(languages)
        self._columns = {code: self.labels.index(language) for code, language in languages.items()}
        self._pack = Struct(f"{2 * self._RANKS}f").pack
        self._ranked_word = lru_cache(maxsize=self._CACHED_WORDS)(self._ranked)
        self._ngrams_in_latest = lru_cache(maxsize=1)(_ngrams_in)
        """Every taught language scores the same batch in turn."""

    def _ranked(self, text: str) -> bytes:
        """The best languages' columns, and then their costs."""
        ranked: list[tuple[str, float]] = self._model.identify_topk_with_score(text, self._RANKS)
        if len(ranked) < self._RANKS:
            ranked = self._model.identify_topk_with_score(text, self._MORE_RANKS)[: self._RANKS]
        codes, costs = zip(*ranked + ranked[-1:] * (self._RANKS - len(ranked)), strict=True)
        return self._pack(*map(self._columns.__getitem__, codes), *costs)

    def scores(self, batch: Batch) -> Scores:
        rows = [(self._ranked_word if len(text) <= self._LONGEST_WORD else self._ranked)(text) for text in batch.texts]
        ranks = np.frombuffer(b"".join(rows), np.float32).reshape(-1, 2, self._RANKS)
        columns, top = ranks[:, 0].astype(np.intp), ranks[:, 1]
        unranked = np.minimum(top[:, -1:] + self._UNRANKED_COST, self._UNKNOWN_COST)
        table = np.repeat(unranked, len(self.labels), axis=1)
        np.put_along_axis(table, columns[:, ::-1], top[:, ::-1], axis=1)
        return self._scaled(table, batch)

    def _scaled(self, costs: Scores, batch: Batch) -> Scores:
        costs *= -self._SCALE * np.sqrt(np.maximum(batch.lengths, 1), dtype=np.float32)[:, None]
        return costs

    def teach(self, training_text: Batch) -> Column:
        """HeLI's recipe: a word costs its rarity, and an unknown word that of its n-grams."""
        words, in_texts = training_text.counted
        word_counts, ngrams = in_texts.sum(axis=0).astype(float), _ngrams_in(training_text)
        kept, costs = self._commonest(word_counts, np.arange(len(words)))
        word_costs = dict(zip(map(words.__getitem__, kept.tolist()), costs.tolist(), strict=True))
        kept, ngram_costs = self._commonest(word_counts @ ngrams.counts, ngrams.first_seen)
        known_ngrams = ngrams.hashes[kept]

        def column(batch: Batch) -> Scores:
            (vocabulary, counts), found = batch.counted, self._ngrams_in_latest(batch)
            pieces = np.full(len(found.hashes), self._UNKNOWN_COST)
            _, here, there = np.intersect1d(found.hashes, known_ngrams, assume_unique=True, return_indices=True)
            pieces[here] = ngram_costs[there]
            backed_off = self._COST_OF_BACKING_OFF + found.counts @ pieces / found.counts.sum(axis=1)
            if_unknown = np.minimum(backed_off, self._UNKNOWN_COST).tolist()
            costs = np.fromiter(map(word_costs.get, vocabulary, if_unknown, strict=True), np.float32, len(vocabulary))
            mean = counts @ costs / np.maximum(batch.lengths, 1)
            return self._scaled((mean + self._COST_OF_OTHERS_WORDS).astype(np.float32)[:, None], batch)

        return column

    def _commonest(self, counts: Floats, first_seen: Places) -> tuple[Places, Floats]:
        """The places of the items to keep, and their costs. Of equally common ones, the earlier is kept."""
        kept = np.lexsort((first_seen, -counts))[: self._KEPT]
        return kept, np.log10(counts[kept].sum() / counts[kept])
