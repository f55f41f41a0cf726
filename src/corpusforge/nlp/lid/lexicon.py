"""How often each label's texts have each word: all that naive Bayes and a wiki's model need to keep."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corpusforge.nlp.lid.batch import Batch, Scores, by_label, word_features
from corpusforge.nlp.text.characters import script
from corpusforge.support.streams import batches

_MIN_SCRIPT_SHARE = 0.02
"""Of a label's words. A rarer script is only that of some quotations."""


@dataclass
class Lexicon:
    words: dict[str, dict[str, int]]
    """By label, then by word."""

    @classmethod
    def count(cls, examples: Iterable[tuple[str, str]]) -> Lexicon:
        """From (label, text) pairs."""
        words: dict[str, Counter[str]] = {}
        for chunk in batches(examples, 10_000):
            labels, texts = zip(*chunk, strict=True)
            for label, found in zip(labels, Batch(texts).words, strict=True):
                (words.get(label) or words.setdefault(label, Counter())).update(found)
        return cls({label: dict(words[label]) for label in sorted(words)})

    @property
    def labels(self) -> list[str]:
        return list(self.words)

    @cached_property
    def _features(self) -> tuple[NDArray[np.int32], csr_array]:
        """The buckets that occur, and a row for each with its weight under each label."""
        buckets, features = word_features([word for counts in self.words.values() for word in counts])
        counts = np.array([count for counts in self.words.values() for count in counts.values()], np.float32)
        features.data *= np.repeat(counts, np.diff(features.indptr))
        owners = np.repeat(np.arange(len(self.words)), [len(counts) for counts in self.words.values()])
        return buckets, by_label(owners, len(self.words), features).T.tocsr()

    @cached_property
    def totals(self) -> Scores:
        return np.maximum(self._features[1].sum(axis=0), np.float32(1))

    def counts(self, batch: Batch) -> Scores:
        """For each n-gram of the batch, its weight under each label."""
        (buckets, weights), wanted = self._features, batch.ngrams[0]
        places = np.searchsorted(buckets, wanted).clip(max=len(buckets) - 1)
        return weights[places].toarray() * (buckets[places] == wanted)[:, None]

    @cached_property
    def scripts(self) -> set[str]:
        found: set[str] = set()
        for counts in self.words.values():
            used = Counter(script(word[0]) for word in counts)
            found |= {name for name, count in used.items() if count >= _MIN_SCRIPT_SHARE * len(counts)}
        return found

    def telling(self, top: int) -> dict[str, dict[str, list[str]]]:
        """Each label's words and n-grams that are most frequent in it and rare in the others."""
        ngrams = {label: _trigram_counts(counts) for label, counts in self.words.items()}
        words, pieces = _most_telling(self.words, top), _most_telling(ngrams, top)
        return {label: {"words": words[label], "ngrams": pieces[label]} for label in self.words}


def _trigram_counts(words: dict[str, int]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for word, count in words.items():
        padded = f"_{word}_"
        for start in range(len(word)):
            counts[padded[start : start + 3]] += count
    return counts


def _most_telling(counts: dict[str, dict[str, int]], top: int) -> dict[str, list[str]]:
    totals = {label: sum(own.values()) + 1 for label, own in counts.items()}
    result = {}
    for label, own in counts.items():
        common = [item for item, _ in Counter(own).most_common(50 * top)]
        share = np.array([own[item] / totals[label] for item in common])
        rivals = [[(counts[o].get(item, 0) + 0.5) / totals[o] for item in common] for o in counts if o != label]
        strength = np.sqrt(share) * np.log(share / np.max(rivals, axis=0, initial=1e-9))
        result[label] = [common[place] for place in np.argsort(-strength, kind="stable")[:top]]
    return result
