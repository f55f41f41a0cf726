"""The sentences of one language, as arrays of their words."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpusforge.nlp.parallel.arrays import Floats, Integers, Sparse, sums, table
from corpusforge.nlp.parallel.words import is_word, plain, tokens_of
from corpusforge.nlp.tagging.word_types import numbered

STEM_LETTERS = 4
"""A few hundred pairs show few of a word's forms, so the lexicon knows it by its start."""
NO_ARTICLE = -1
"""For a sentence whose article has no counterpart, or that has no article."""


@dataclass
class Vocabulary:
    """The words of a side, or their stems."""

    names: list[str]
    of_token: Integers
    counts: Integers
    places: Sparse
    """For each sentence and name, the number of its first token there, counted from 1 through the whole side."""

    @classmethod
    def of(cls, names: list[str], of_token: Integers, sentences: Integers, size: int) -> Vocabulary:
        firsts = np.unique(sentences * len(names) + of_token, return_index=True)[1]
        places = table(firsts.astype(np.int32) + 1, sentences[firsts], of_token[firsts], (size, len(names)))
        return cls(names, of_token, np.bincount(of_token, minlength=len(names)), places)

    @cached_property
    def has(self) -> Sparse:
        """For each sentence and name, 1 if it is there."""
        return self.places.sign().astype(np.float32)

    @cached_property
    def shares(self) -> Floats:
        return self.counts / len(self.of_token)


class Side:
    """A word that a sentence repeats counts as one token, at its first place."""

    def __init__(self, texts: Sequence[str], articles: Integers) -> None:
        """Each text must have a token."""
        self.texts, self.size, self.articles = texts, len(texts), articles
        self.narrowing = np.log(self.size / np.bincount(articles - NO_ARTICLE)[articles - NO_ARTICLE], dtype=np.float32)
        """For each sentence, the logarithm of how many times its side is larger than its article."""
        numbers: dict[str, int] = {}
        rows = [np.array([numbers.setdefault(one, len(numbers)) for one in tokens_of(text)]) for text in texts]
        written, lengths = np.concatenate(rows), np.fromiter(map(len, rows), np.intp)
        names, word_of = numbered(map(plain, numbers))
        sentences = np.arange(self.size).repeat(lengths)
        places = np.arange(len(written)) - (lengths.cumsum() - lengths)[sentences]

        signs = np.array([_sign_of(names[word]) for word in word_of], object)
        self.outlines = np.array(["".join(signs[row]) for row in rows], object)
        """Each sentence's punctuation."""
        self.endings = signs[written[lengths.cumsum() - 1]]
        is_capital = np.array([token[0].isupper() for token in numbers])[written] & (places > 0)
        self.capitals = sums(sentences, is_capital, self.size)
        inside = sums(word_of[written], places > 0, len(names))
        self.name_shares = (sums(word_of[written], is_capital, len(names)) + 0.25) / (inside + 0.5)
        """For each word, how often it has a capital inside a sentence. One that is never inside gets a half."""

        kept = np.sort(np.unique(sentences * len(names) + word_of[written], return_index=True)[1])
        self.sentence_of = sentences[kept]
        self.positions = ((places + 0.5) / lengths[sentences])[kept]
        """From 0 at a sentence's start to 1 at its end."""
        self.lengths = np.bincount(self.sentence_of)
        self.starts = self.lengths.cumsum() - self.lengths
        self.characters = np.array([len(unicodedata.normalize("NFC", text)) for text in texts], float)
        self.words = Vocabulary.of(names, word_of[written[kept]], self.sentence_of, self.size)
        self.is_number = np.array([name[0].isdigit() for name in names])[self.words.of_token]
        stems, stem_of = numbered(name[:STEM_LETTERS] if is_word(name) else name for name in names)
        self.stems = Vocabulary.of(stems, stem_of[self.words.of_token], self.sentence_of, self.size)


def _sign_of(word: str) -> str:
    """Apostrophes and hyphens belong to a language's spelling more than to the sentence."""
    return "" if word[0].isalnum() or word in "'-" else word[0]
