"""A wiki's own abbreviations, ordinals and letter-like apostrophes, learnt from its articles much as Punkt does."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from corpusforge.nlp.text.conventions import Habits
from corpusforge.nlp.text.sentences import is_lower

# A piece between spaces as opening marks, word and the rest: “(mons.,” gives “( and mons and .,”
_PIECE = regex.compile(r"""([\p{Ps}\p{Pi}"„]*+)(\d++|'?[\p{L}\p{M}]++(?:'[\p{L}\p{M}]++)*+'?)(\p{P}*+)""")
# The two ends of a quotation in straight or curly single quotes: 'so and so'
_OPENS, _CLOSES = re.compile(r"(?<!\w)['‘]\w"), re.compile(r"[\w.,!?]'(?!\w)")
_NUMBER = "0"
"""Stands for every number of one or two digits."""
_LEAST_COUNT, _LONGEST_ABBREVIATION, _LONGEST_TITLE, _MOST_WORDS = 3, 7, 4, 300
"""Bounds that keep chance, whole verbs and endless lists out."""
_MOSTLY_STOPPED, _OFTEN_GOES_ON = 0.75, 0.3
"""Writers forget an abbreviation's stop now and then, and a name with a capital often follows it."""
_FAR_FEWER, _LEAST_EXPECTED = 10, 4
"""How many times rarer counts as hardly ever, and how many cases must be expected for that to be no chance."""


@dataclass
class _Counts:
    """By word, in lower case."""

    seen: Counter[str] = field(default_factory=Counter)
    stopped: Counter[str] = field(default_factory=Counter)
    """With a full stop after it."""
    went_on: Counter[str] = field(default_factory=Counter)
    """With a full stop, and then a comma or a lower-case word."""
    ended: Counter[str] = field(default_factory=Counter)
    """With a full stop that ends a paragraph."""
    starts: Counter[str] = field(default_factory=Counter)
    """With a capital, after a full stop."""
    names: Counter[str] = field(default_factory=Counter)
    """With a capital, after a word."""
    unpaired: Counter[str] = field(default_factory=Counter)
    """With an apostrophe at one end that is part of no quotation."""

    def add(self, paragraph: str) -> None:
        paragraph, before = paragraph.replace("’", "'"), "."
        is_quoted = bool(_OPENS.search(paragraph) and _CLOSES.search(paragraph))
        for piece, following in pairwise([*paragraph.split(), ""]):
            match = None if piece.isalpha() else _PIECE.fullmatch(piece)
            written, marks = (match[2], match[3]) if match else (piece, "")
            word = _NUMBER if written.isdigit() and len(written) < 3 else written.lower()
            self.seen[word] += 1
            if written[0].isupper() and before in ".":
                (self.starts if before else self.names)[word] += 1
            if marks[:1] == "." and marks[:2] != "..":
                self.stopped[word] += 1
                self.went_on[word] += marks == ".," or (marks == "." and is_lower(following[:1]))
                self.ended[word] += not following
            if match and not is_quoted and "'" in (word[0], word[-1]):
                self.unpaired[word] += 1
            before = marks if match or piece.isalpha() else "?"


def learn_habits(paragraphs: Iterable[str]) -> Habits:
    counts = _Counts()
    for paragraph in paragraphs:
        counts.add(paragraph)
    usual_endings = counts.ended.total() / max(counts.stopped.total(), 1)

    def stop_is_its_own(word: str) -> bool:
        """Sentences go on after it; or, like a title, it ends paragraphs far less often than stops do."""
        stopped, expected = counts.stopped[word], counts.stopped[word] * usual_endings
        if counts.went_on[word] >= max(_LEAST_COUNT, _OFTEN_GOES_ON * stopped):
            return True
        hardly_ends = expected >= _LEAST_EXPECTED and counts.ended[word] <= expected / _FAR_FEWER
        return len(word) <= _LONGEST_TITLE and hardly_ends

    abbreviations = [
        word
        for word, stopped in counts.stopped.most_common()
        if word[0].isalpha() and len(word) <= _LONGEST_ABBREVIATION and stopped >= _MOSTLY_STOPPED * counts.seen[word]
        if stop_is_its_own(word)
    ]
    with_apostrophes = [
        word
        for word, count in counts.unpaired.most_common()
        if count >= max(_LEAST_COUNT, counts.seen[word.strip("'")] / 4)
    ]
    # Words that often start a sentence, are mostly in lower case elsewhere, and are no part of names.
    starters = [
        word
        for word, count in counts.starts.most_common(_MOST_WORDS)
        if count >= max(_LEAST_COUNT, _FAR_FEWER * counts.names[word]) and counts.seen[word] >= 1.2 * count
        if word not in abbreviations
    ]
    return {
        "abbreviations": sorted(abbreviations[:_MOST_WORDS]),
        "apostrophe_words": sorted(with_apostrophes[:_MOST_WORDS]),
        "starters": sorted(starters),
        "ordinal_stop": counts.stopped[_NUMBER] >= counts.seen[_NUMBER] / _FAR_FEWER and stop_is_its_own(_NUMBER),
    }
