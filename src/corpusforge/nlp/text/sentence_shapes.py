"""What a whole sentence looks like in a wiki's language, learnt from the wiki's own paragraphs and lists.

A sentence of a longer paragraph is one as a rule, and a line without a stop is none. A logistic regression on their
words then judges the doubtful cases: a list's entry with a stop, or a paragraph's last words without one.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat

import numpy as np

from corpusforge.nlp.text.asides import without_asides
from corpusforge.nlp.text.unspaced import with_spaces

_LEAST_EXAMPLES = 150
"""Of each sort. With fewer, the layout decides alone."""
_ENDING, _FIRST_WORDS, _LAST_WORDS = 2, 9, 3
"""A word's last letters show its inflection. The verb is near one end, and with more words mere length would count."""
# What says nothing of a sentence's build: the "1952 - " that opens an entry
_DATE_LABEL = re.compile(r"\W*\d[^–—:-]{0,25}(?:-\d+ ?)?[–—:-] ")
_LEAST_COUNT = 3
"""A rarer word gets no weight of its own."""
_ROUNDS, _STEP, _PENALTY = 60, 0.5, 2
"""For AdaGrad. The scores hardly move after that."""
_AROUND_WORDS = ".,;:!?…()[]\"'“”„«»‘’。।"
_CACHED_WORDS = 200_000
"""The vocabulary of a few million words of text."""


def _features_of(word: str) -> tuple[str, ...]:
    bare = word.strip(_AROUND_WORDS)
    if not bare or not bare[0].isalpha():
        return ("=0",) if bare[:1].isdigit() else (f"={bare[:1]}",)
    return ("=A",) if bare[0].isupper() else ("=a", bare, f"-{bare[-_ENDING:]}")


def _parts_of(text: str) -> tuple[list[str], list[str]]:
    """Its words, and the features of the whole. Its last sign is none of them, since that has labelled the examples."""
    bare = text[label.end() :] if (label := _DATE_LABEL.match(text)) else text
    words = with_spaces(without_asides(bare)).split() or [text]
    del words[_FIRST_WORDS:-_LAST_WORDS]
    first = words[0].strip(_AROUND_WORDS).lower()
    return words, ["", f"^{first}", f"^{_features_of(words[0])[0]}", f"#{len(words).bit_length()}"]


def learn_weights(sentences: Sequence[str], entries: Sequence[str]) -> dict[str, float]:
    """Empty where there is too little to learn from."""
    if min(len(sentences), len(entries)) < _LEAST_EXAMPLES:
        return {}
    rows, of_word = [], lru_cache(maxsize=None)(_features_of)
    for words, whole in map(_parts_of, [*sentences, *entries]):
        rows.append([*whole, *(feature for word in words for feature in of_word(word))])
    counts = Counter(feature for row in rows for feature in row)
    numbers = {name: number for number, name in enumerate(name for name in counts if counts[name] >= _LEAST_COUNT)}
    known = [[numbers[name] for name in row if name in numbers] for row in rows]
    columns, owners = np.concatenate(known), np.repeat(np.arange(len(known)), list(map(len, known)))
    is_sentence = np.arange(len(rows)) < len(sentences)
    # Both sorts weigh the same, however many lists the wiki has.
    importance = len(rows) / 2 / np.where(is_sentence, len(sentences), len(entries))
    weights, squares = np.zeros(len(numbers)), np.ones(len(numbers))
    for _ in range(_ROUNDS):
        chances = (1 + np.tanh(np.bincount(owners, weights[columns]) / 2)) / 2
        slopes = np.bincount(columns, (importance * (chances - is_sentence))[owners]) + _PENALTY * weights
        squares += slopes**2
        weights -= _STEP * slopes / np.sqrt(squares)
    return dict(zip(numbers, weights.round(2).tolist(), strict=True))


@dataclass(frozen=True)
class Shapes:
    weights: dict[str, float]

    @cached_property
    def _of_word(self) -> Callable[[str], float]:
        return lru_cache(maxsize=_CACHED_WORDS)(lambda word: self._sum(_features_of(word)))

    def _sum(self, features: Sequence[str]) -> float:
        return sum(map(self.weights.get, features, repeat(0.0)))

    def score(self, text: str) -> float:
        """The log odds that it is a sentence. 0 where nothing was learnt."""
        if not self.weights:
            return 0
        words, whole = _parts_of(text)
        return self._sum(whole) + sum(map(self._of_word, words))
